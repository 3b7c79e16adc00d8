import { STAFF, allow, get } from '../rules.js'

export default function cancelHold({ db, user, input }) {
  const hold = get(db.holds, input.hold)
  allow(user, STAFF, hold.member)
  db.holds = db.holds.filter((other) => other !== hold)
  return hold
}
