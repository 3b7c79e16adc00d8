const fieldsOf = (line) =>
  [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
    ([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'),
  )

const weighted = (code, weight) =>
  [...code].reduce((sum, digit, at) => sum + (digit === 'X' ? 10 : Number(digit)) * weight(at), 0)
const checkDigit = (code) => (10 - (weighted(code, (at) => (at % 2 ? 3 : 1)) % 10)) % 10

function isbnOf(typed) {
  const code = typed.toUpperCase().replace(/ISBN|[ -]/g, '')
  if (/^\d{13}$/.test(code) && checkDigit(code) === 0) return code
  if (!/^\d{9}[\dX]$/.test(code) || weighted(code, (at) => 10 - at) % 11 !== 0) return undefined
  const stem = `978${code.slice(0, 9)}`
  return stem + checkDigit(stem)
}

export function importDonations(app, db, user, csv, today) {
  const result = { books: 0, copies: 0, rejected: [] }
  for (const [index, line] of csv.split(/\r?\n/).entries()) {
    if (index === 0 || line === '') continue
    const [code, title, , copies] = fieldsOf(line)
    const isbn = isbnOf(code)
    if (!isbn) {
      result.rejected.push(index + 1)
      continue
    }
    let book = db.books.find((row) => row.isbn === isbn)
    if (!book) {
      book = app.call('add-book', user, { isbn, title }, today).body
      result.books++
    }
    for (let left = Number(copies || 1); left > 0; left--) {
      app.call('add-copy', user, { book: book.id }, today)
      result.copies++
    }
  }
  return result
}
