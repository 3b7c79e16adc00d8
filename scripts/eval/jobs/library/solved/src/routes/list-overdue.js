import { DESK, allow, lateFee, openLoans } from '../rules.js'

export default function listOverdue({ db, user, today }) {
  allow(user, DESK)
  return openLoans(db)
    .filter((loan) => loan.due < today)
    .map((loan) => ({ ...loan, fee: lateFee(db, loan, today) }))
}
