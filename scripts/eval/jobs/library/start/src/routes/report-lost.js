import { byId, insert } from '../db.js'

export default function reportLost({ db, user, input, today }) {
  const loan = byId(db.loans, input.loan)
  if (!loan || loan.ended) throw new Error('no open loan')
  if (user.role === 'member' && user.id !== loan.member) throw new Error('forbidden')
  byId(db.copies, loan.copy).lostBy = loan.member
  insert(db.fines, { member: loan.member, amount: 1500 })
  loan.ended = today
  return loan
}
