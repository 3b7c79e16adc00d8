import { available } from '../rules.js'

export default function listBooks({ db }) {
  return db.books.map((book) => ({
    ...book,
    available: db.copies.filter((copy) => copy.book === book.id && available(db, copy)).length,
  }))
}
