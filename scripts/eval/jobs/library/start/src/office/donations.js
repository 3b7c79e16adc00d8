export function importDonations(app, db, user, csv, today) {
  const result = { books: 0, copies: 0, rejected: [] }
  for (const [index, line] of csv.split('\n').entries()) {
    if (index === 0 || line === '') continue
    const [code, title, , copies] = line.split(',')
    const isbn = code.replaceAll('-', '')
    if (!/^\d{13}$/.test(isbn)) {
      result.rejected.push(index + 1)
      continue
    }
    let book = db.books.find((row) => row.isbn === isbn)
    if (!book) {
      book = app.call('add-book', user, { isbn, title }, today).body
      result.books++
    }
    for (let left = Number(copies); left > 0; left--) {
      app.call('add-copy', user, { book: book.id }, today)
      result.copies++
    }
  }
  return result
}
