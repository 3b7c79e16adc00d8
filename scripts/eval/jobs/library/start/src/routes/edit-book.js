import { byId } from '../db.js'
import { Refusal } from '../refusal.js'

export default function editBook({ db, user, input }) {
  if (user.role === 'member') throw new Refusal(403, 'staff only')
  const book = byId(db.books, input.book)
  if (!book) return null
  book.title = input.title ?? book.title
  if (db.books.some((other) => other !== book && other.isbn === input.isbn)) throw new Error('ISBN in use')
  book.isbn = input.isbn ?? book.isbn
  return book
}
