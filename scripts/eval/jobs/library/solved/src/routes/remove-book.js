import { STAFF, allow, get, refuseIf } from '../rules.js'

export default function removeBook({ db, user, input }) {
  allow(user, STAFF)
  const book = get(db.books, input.book)
  refuseIf(
    db.copies.some((copy) => copy.book === book.id && !copy.withdrawn && !copy.lostBy),
    'copies are left',
  )
  db.books = db.books.filter((other) => other !== book)
  db.holds = db.holds.filter((hold) => hold.book !== book.id)
  return book
}
