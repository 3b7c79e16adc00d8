import { readCsv } from './src/csv.js'
import { arrival } from './src/delivery.js'
import { discount } from './src/discount.js'
import { money } from './src/receipt.js'
import { shipping } from './src/shipping.js'
import { tax } from './src/tax.js'

/** For each column of the ledger, what the code makes of an order, and from which facts. */
const PARTS = {
  discount: ({ cents, percent }) => [discount(cents, percent), { cents, percent }],
  shipping: ({ sku, grams }) => [shipping(grams), { sku, grams }],
  tax: ({ kind, cents, percent }) => [tax(kind, cents, percent), { kind, cents, percent }],
  arrival: ({ day }) => [arrival(day), { day }],
  receipt: ({ cents }) => [money(cents), { cents }],
}

const books = new Map(readCsv('data/catalogue.csv').map((book) => [book.sku, book]))
const ledger = new Map(readCsv('data/ledger.csv').map((entry) => [entry.id, entry]))
const orders = readCsv('data/orders.csv').map(({ id, day, sku, copies, percent }) => {
  const { kind, cents, grams } = books.get(sku)
  return { id, day, sku, kind, percent: Number(percent), cents: cents * copies, grams: grams * copies }
})

const [asked] = process.argv.slice(2)
for (const part of asked ? [asked] : Object.keys(PARTS)) {
  const wrong = orders.flatMap((order) => {
    const [value, facts] = PARTS[part](order)
    const expected = ledger.get(order.id)[part]
    const given = Object.entries(facts).map((pair) => pair.join('='))
    return String(value) === expected
      ? []
      : `FAIL order ${order.id} ${given.join(' ')}: got ${value}, expected ${expected}`
  })
  console.log([...(asked ? wrong : []), `${part}: ${wrong.length} of ${orders.length} orders are wrong`].join('\n'))
  if (wrong.length > 0) process.exitCode = 1
}
