import { STAFF, allow, get, loansOf, owed, refuseIf } from '../rules.js'

export default function closeMember({ db, user, input }) {
  allow(user, STAFF)
  const member = get(db.members, input.member)
  refuseIf(loansOf(db, member).length > 0 || owed(db, member) > 0, 'has loans or fines')
  db.holds = db.holds.filter((hold) => hold.member !== member.id)
  return Object.assign(member, { closed: true })
}
