import { byId } from '../db.js'
import { Refusal } from '../refusal.js'

export default function editMember({ db, user, input }) {
  const member = byId(db.members, input.member)
  if (!member) throw new Refusal(404, 'no such member')
  if (user.role === 'member' && user.id !== member.id) throw new Refusal(403, 'not you')
  for (const key of ['name', 'role']) member[key] = input[key] ?? member[key]
  return member
}
