import { STAFF, allow, get, loansOf, owed } from '../rules.js'

export default function showMember({ db, user, input }) {
  allow(user, STAFF, input.member)
  const member = get(db.members, input.member)
  return { ...member, loans: loansOf(db, member), owes: owed(db, member) }
}
