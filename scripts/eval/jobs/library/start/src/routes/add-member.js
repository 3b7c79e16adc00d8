import { insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function addMember({ db, user, input }) {
  if (user.role === 'member') throw new Refusal(403, 'staff only')
  const { name, role = 'member', child = false } = input
  return insert(db.members, { name, role, child, addedBy: user.id })
}
