import { addDays } from '../dates.js'
import { byId } from '../db.js'

export default function renew({ db, user, input }) {
  const loan = byId(db.loans, input.loan)
  if (user.role === 'member' && user.id !== loan.member) return { error: 'not yours' }
  if (loan.ended || ++loan.renewals > 2) return { error: 'cannot be renewed' }
  const { book } = byId(db.copies, loan.copy)
  if (db.holds.some((hold) => hold.book === book)) return { error: 'somebody is waiting' }
  loan.due = addDays(loan.due, 21)
  return loan
}
