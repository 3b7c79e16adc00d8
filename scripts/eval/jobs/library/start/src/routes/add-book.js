import { insert } from '../db.js'
import { Refusal } from '../refusal.js'

export default function addBook({ db, user, input }) {
  if (user.role === 'member') throw new Refusal(403, 'staff only')
  if (db.books.some((book) => book.isbn === input.isbn)) throw new Refusal(409, 'ISBN in use')
  return insert(db.books, { isbn: input.isbn, title: input.title, addedBy: user.id })
}
