import { insert } from '../db.js'
import { ADMIN, STAFF, allow } from '../rules.js'

export default function addMember({ db, user, input }) {
  const { name, role = 'member', child = false } = input
  allow(user, role === 'member' ? STAFF : ADMIN)
  return insert(db.members, { name, role, child, addedBy: user.id })
}
