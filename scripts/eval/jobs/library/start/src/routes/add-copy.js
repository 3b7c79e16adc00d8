import { byId, insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function addCopy({ db, user, input }) {
  if (user.role !== 'staff') throw new Refusal(403, 'staff only')
  const book = byId(db.books, input.book)
  return insert(db.copies, { book: book.id })
}
