import { insert } from '../db.js'
import { STAFF, allow, get } from '../rules.js'

export default function addCopy({ db, user, input }) {
  allow(user, STAFF)
  return insert(db.copies, { book: get(db.books, input.book).id })
}
