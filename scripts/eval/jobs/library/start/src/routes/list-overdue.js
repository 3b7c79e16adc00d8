import { daysBetween } from '../dates.js'

export default function listOverdue({ db, user, today }) {
  if (user.role === 'member') return []
  return db.loans
    .filter((loan) => loan.due < today)
    .map((loan) => ({ ...loan, fee: daysBetween(loan.due, today) * 25 }))
}
