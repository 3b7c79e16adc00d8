import { byId } from '../db.js'

export default function removeBook({ db, user, input }) {
  if (user.role === 'member') return { error: 'staff only' }
  const book = byId(db.books, input.book)
  if (!book) return { error: 'no such book' }
  const left = db.copies.filter((copy) => copy.book === book.id && !copy.withdrawn && !copy.lostBy)
  if (left.length > 0) return { error: 'the book still has copies' }
  db.books = db.books.filter((other) => other !== book)
  return book
}
