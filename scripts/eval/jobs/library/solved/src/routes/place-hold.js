import { insert } from '../db.js'
import { STAFF, allow, checkStanding, get, refuseIf } from '../rules.js'

export default function placeHold({ db, user, input }) {
  allow(user, STAFF, input.member)
  const [member, book] = [get(db.members, input.member), get(db.books, input.book)]
  checkStanding(db, member)
  refuseIf(
    db.holds.some((hold) => hold.member === member.id && hold.book === book.id),
    'already held',
  )
  return insert(db.holds, { member: member.id, book: book.id })
}
