import { DESK, allow, dueFrom, get, refuseIf } from '../rules.js'

export default function renew({ db, user, input }) {
  const loan = get(db.loans, input.loan)
  allow(user, DESK, loan.member)
  const { book } = get(db.copies, loan.copy)
  refuseIf(loan.ended || loan.renewals >= 2 || db.holds.some((hold) => hold.book === book), 'cannot be renewed')
  return Object.assign(loan, { due: dueFrom(loan.due), renewals: loan.renewals + 1 })
}
