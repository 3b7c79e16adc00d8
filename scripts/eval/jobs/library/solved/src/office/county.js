import { onLoan, owed } from '../rules.js'

const number = (value, width) => String(value).padStart(width, '0')
const sum = (values) => values.reduce((total, value) => total + value, 0)

const titleOf = ({ title }) =>
  title
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toUpperCase()
    .replace(/^(THE|AN?) /, '')
    .replace(/[^ -~]/gu, '?')
    .slice(0, 24)
    .padEnd(24)

export function countyReturn(db, today) {
  const held = (book) => db.copies.filter((copy) => copy.book === book.id && !copy.lostBy && !copy.withdrawn)
  const books = db.books.filter((book) => held(book).length > 0).sort((a, b) => a.isbn.localeCompare(b.isbn))
  const records = books.map((book) => {
    const counted = [
      held(book),
      held(book).filter((copy) => onLoan(db, copy)),
      db.holds.filter((hold) => hold.book === book.id),
    ]
    return `B${book.isbn.padEnd(13)}${titleOf(book)}${counted.map(({ length }) => number(length, 3)).join('')}`
  })
  const [copies, debt] = [sum(books.map((book) => held(book).length)), sum(db.members.map((row) => owed(db, row)))]
  const trailer = `T${number(books.length, 5)}${number(copies, 6)}${number(debt, 8)}`
  return [`HVL07${today.split('-').reverse().join('')}`, ...records, trailer, ''].join('\r\n')
}
