import { insert } from '../db.js'
import { DESK, allow, available, checkBorrower, dueFrom, get, refuseIf } from '../rules.js'

export default function borrow({ db, user, input, today }) {
  allow(user, DESK, input.member)
  const [member, copy] = [get(db.members, input.member), get(db.copies, input.copy)]
  checkBorrower(db, member)
  refuseIf(!available(db, copy), 'not available')
  db.holds = db.holds.filter((hold) => hold.member !== member.id || hold.book !== copy.book)
  return insert(db.loans, { copy: copy.id, member: member.id, due: dueFrom(today), renewals: 0 })
}
