import { addDays } from '../dates.js'
import { byId } from '../db.js'
import { Refusal } from '../refusal.js'

export default function transferLoan({ db, user, input, today }) {
  if (user.role === 'member') throw new Refusal(403, 'staff only')
  const [loan, member] = [byId(db.loans, input.loan), byId(db.members, input.member)]
  if (!loan || !member) throw new Refusal(400, 'bad id')
  if (loan.ended) throw new Refusal(409, 'the loan has ended')
  return Object.assign(loan, { transferredFrom: loan.member, member: member.id, due: addDays(today, 14) })
}
