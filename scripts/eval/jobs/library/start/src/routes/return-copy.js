import { daysBetween } from '../dates.js'
import { byId, insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function returnCopy({ db, user, input, today }) {
  const loan = byId(db.loans, input.loan)
  if (!loan) throw new Refusal(404, 'no such loan')
  if (user.role === 'member' && user.id !== loan.member) throw new Refusal(403, 'not yours')
  if (loan.ended) throw new Refusal(409, 'already returned')
  const late = daysBetween(loan.due, today)
  if (late > 0) insert(db.fines, { member: loan.member, amount: late * 20 })
  loan.ended = today
  return loan
}
