import { STAFF, allow, endLoan, get } from '../rules.js'

export default function reportLost({ db, user, input, today }) {
  const loan = get(db.loans, input.loan)
  allow(user, STAFF, loan.member)
  endLoan(db, loan, today, 1500)
  get(db.copies, loan.copy).lostBy = loan.member
  return loan
}
