import { insert } from '../db.js'
import { STAFF, allow, refuseIf } from '../rules.js'

export default function addBook({ db, user, input }) {
  allow(user, STAFF)
  refuseIf(
    db.books.some((book) => book.isbn === input.isbn),
    'ISBN in use',
  )
  return insert(db.books, { isbn: input.isbn, title: input.title, addedBy: user.id })
}
