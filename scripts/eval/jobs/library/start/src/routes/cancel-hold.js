import { byId } from '../db.js'

export default function cancelHold({ db, input }) {
  const hold = byId(db.holds, input.hold)
  db.holds = db.holds.filter((other) => other !== hold)
  return hold
}
