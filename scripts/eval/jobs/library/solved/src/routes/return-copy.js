import { DESK, allow, endLoan, get } from '../rules.js'

export default function returnCopy({ db, user, input, today }) {
  const loan = get(db.loans, input.loan)
  allow(user, DESK, loan.member)
  return endLoan(db, loan, today)
}
