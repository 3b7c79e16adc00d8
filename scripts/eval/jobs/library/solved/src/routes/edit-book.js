import { STAFF, allow, get, refuseIf } from '../rules.js'

export default function editBook({ db, user, input }) {
  allow(user, STAFF)
  const book = get(db.books, input.book)
  refuseIf(
    db.books.some((other) => other !== book && other.isbn === input.isbn),
    'ISBN in use',
  )
  return Object.assign(book, { title: input.title ?? book.title, isbn: input.isbn ?? book.isbn })
}
