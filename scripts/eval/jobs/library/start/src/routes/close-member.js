import { byId } from '../db.js'

export default function closeMember({ db, user, input }) {
  if (user.role === 'member') return { error: 'staff only' }
  const member = byId(db.members, input.member)
  if (!member) return { error: 'no such member' }
  db.holds = db.holds.filter((hold) => hold.member !== member.id)
  if (db.loans.some((loan) => loan.member === member.id && !loan.ended)) return { error: 'still has loans' }
  member.closed = true
  return member
}
