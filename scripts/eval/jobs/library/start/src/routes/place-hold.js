import { insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function placeHold({ db, user, input }) {
  if (user.role === 'member' && user.id !== input.member) throw new Refusal(403, 'not you')
  const { member, book } = input
  if (db.holds.some((hold) => hold.member === member && hold.book === book)) throw new Refusal(409, 'already held')
  return insert(db.holds, { member, book })
}
