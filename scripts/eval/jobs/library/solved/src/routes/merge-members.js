import { ADMIN, allow, get, refuseIf } from '../rules.js'

export default function mergeMembers({ db, user, input }) {
  allow(user, ADMIN)
  const [from, into] = [get(db.members, input.from), get(db.members, input.into)]
  refuseIf(from === into, 'the same member')
  db.members = db.members.filter((member) => member !== from)
  for (const row of [db.books, db.copies, db.members, db.loans, db.holds, db.fines].flat())
    for (const key of ['member', 'addedBy', 'lostBy', 'transferredFrom', 'waivedBy'])
      if (row[key] === from.id) row[key] = into.id
  return into
}
