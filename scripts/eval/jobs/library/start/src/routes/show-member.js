import { byId } from '../db.js'

export default function showMember({ db, input }) {
  const member = byId(db.members, input.member)
  if (!member) return null
  const fines = db.fines.filter((fine) => fine.member === member.id && !fine.paid && !fine.waivedBy)
  const loans = db.loans.filter((loan) => loan.member === member.id && !loan.ended)
  return { ...member, loans, owes: fines.reduce((sum, fine) => sum + fine.amount, 0) }
}
