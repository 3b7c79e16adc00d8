import { STAFF, allow, get, onLoan, refuseIf } from '../rules.js'

export default function withdrawCopy({ db, user, input, today }) {
  allow(user, STAFF)
  const copy = get(db.copies, input.copy)
  refuseIf(onLoan(db, copy), 'on loan')
  return Object.assign(copy, { withdrawn: today })
}
