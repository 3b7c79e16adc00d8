import { addDays } from '../dates.js'
import { byId, insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function borrow({ db, user, input, today }) {
  const [member, copy] = [byId(db.members, input.member), byId(db.copies, input.copy)]
  if (!member || !copy) throw new Refusal(404, 'no such member or copy')
  if (user.role === 'member' && user.id !== member.id) throw new Refusal(403, 'not you')
  const open = db.loans.filter((loan) => !loan.ended)
  const fines = db.fines.filter((fine) => fine.member === member.id && !fine.paid)
  if (member.closed) throw new Refusal(409, 'closed')
  if (fines.reduce((sum, fine) => sum + fine.amount, 0) > 1000) throw new Refusal(409, 'owes too much')
  if (open.filter((loan) => loan.member === member.id).length >= 5) throw new Refusal(409, 'too many loans')
  if (copy.withdrawn || copy.lostBy || open.some((loan) => loan.copy === copy.id))
    throw new Refusal(409, 'not available')
  db.holds = db.holds.filter((hold) => hold.member !== member.id || hold.book !== copy.book)
  return insert(db.loans, { copy: copy.id, member: member.id, due: addDays(today, 14), renewals: 0 })
}
