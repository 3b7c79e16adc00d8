import { byId } from '../db.js'

export default function withdrawCopy({ db, user, input, today }) {
  if (user.role === 'member') throw new Error('forbidden')
  const copy = byId(db.copies, input.copy)
  if (!copy) throw new Error('not found')
  copy.withdrawn = today
  return copy
}
