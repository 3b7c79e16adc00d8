import { STAFF, allow, checkBorrower, dueFrom, get, refuseIf } from '../rules.js'

export default function transferLoan({ db, user, input, today }) {
  allow(user, STAFF)
  const [loan, member] = [get(db.loans, input.loan), get(db.members, input.member)]
  refuseIf(loan.ended, 'the loan has ended')
  checkBorrower(db, member)
  return Object.assign(loan, { transferredFrom: loan.member, member: member.id, due: dueFrom(today) })
}
