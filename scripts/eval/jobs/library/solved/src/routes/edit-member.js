import { ADMIN, STAFF, allow, get } from '../rules.js'

export default function editMember({ db, user, input }) {
  const member = get(db.members, input.member)
  const { name = member.name, role = member.role } = input
  allow(user, STAFF, member.id)
  if (role !== member.role) allow(user, ADMIN)
  return Object.assign(member, { name, role })
}
