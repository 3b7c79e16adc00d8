export default function listBooks({ db }) {
  const out = new Set(db.loans.filter((loan) => !loan.ended).map((loan) => loan.copy))
  return db.books.map((book) => {
    const copies = db.copies.filter((copy) => copy.book === book.id && !copy.withdrawn)
    return { ...book, available: copies.filter((copy) => !out.has(copy.id)).length }
  })
}
