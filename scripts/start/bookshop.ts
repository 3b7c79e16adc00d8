/** The sample project: the code in bookshop/, and a week of its data, which is the same on every run. */

import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const BOOKS = 120
const ORDERS = 600
const WEEK = ['03', '04', '05', '06', '07', '08', '09'].map((day) => `2025-03-${day}`)
/** Three working days after each day of that week. */
const ARRIVALS = ['06', '07', '10', '11', '12', '12', '12'].map((day) => `2025-03-${day}`)

const ADJECTIVES = ['Silent', 'Northern', 'Last', 'Paper', 'Hidden', 'Salt', 'Winter', 'Glass', 'Long', 'Borrowed']
const NOUNS = ['Harbour', 'Orchard', 'Letter', 'Mountain', 'Archive', 'River', 'Kitchen', 'Atlas', 'Garden', 'Voyage']

function seeded(seed: number) {
  const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit
  return { below, oneOf: <T>(choices: readonly T[]): T => choices[below(choices.length)] }
}

const csv = (rows: readonly object[]): string[] =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) =>
    cells.map((cell) => (String(cell).includes(',') ? `"${cell}"` : cell)).join(),
  )

function dataFiles(): Record<string, string[]> {
  const { below, oneOf } = seeded(2025)
  const books = Array.from({ length: BOOKS }, (_, index) => ({
    sku: `B${101 + index}`,
    kind: index % 30 === 7 ? 'audio' : 'paper',
    cents: 700 + 100 * below(28) + oneOf([0, 50, 95, 99]),
    title: `The ${oneOf(ADJECTIVES)} ${oneOf(NOUNS)}${below(5) === 0 ? `, Volume ${1 + below(3)}` : ''}`,
    grams: 150 + 50 * below(14),
  }))
  const week = Array.from({ length: ORDERS }, (_, index) => {
    const [id, book, weekday] = [48_001 + index, oneOf(books), Math.floor((index * WEEK.length) / ORDERS)]
    const [copies, percent] = [oneOf([1, 1, 1, 2, 3]), oneOf([0, 0, 5, 10, 15])]
    const [cents, grams] = [book.cents * copies, book.grams * copies]
    const discount = Math.round((cents * percent) / 100)
    const entry = {
      id,
      discount,
      shipping: grams <= 500 ? 390 : grams <= 2000 ? 590 : 990,
      tax: Math.round(((cents - discount) * (book.kind === 'audio' ? 19 : 7)) / 100),
      arrival: ARRIVALS[weekday],
      receipt: `€${(cents / 100).toFixed(2)}`,
    }
    return { book, order: { id, day: WEEK[weekday], sku: book.sku, copies, percent }, entry }
  })
  const monday = week.filter(({ order }) => order.day === WEEK[0])
  const log = monday.flatMap(({ book, order: { id, day, sku, copies, percent } }, index) => {
    const at = new Date(Date.parse(`${day}T07:00Z`) + index * 600_000 + below(600) * 1000).toISOString()
    return [
      `${at} INFO  checkout order=${id} sku=${sku} copies=${copies} percent=${percent} took=${40 + below(300)}ms`,
      ...(book.title.includes(',') ? [`${at} WARN  courier order=${id} label printed without a weight`] : []),
      `${at} INFO  mail order=${id} confirmation sent`,
    ]
  })
  return {
    'data/catalogue.csv': csv(books),
    'data/orders.csv': csv(week.map(({ order }) => order)),
    'data/ledger.csv': csv(week.map(({ entry }) => entry)),
    [`logs/${WEEK[0]}.log`]: [`${WEEK[0]}T06:40:12.000Z INFO  deploy version=2.0.0 commit=9f3c2ab`, ...log],
  }
}

/** Puts the sample project into a folder. */
export function copySample(folder: string): void {
  cpSync(join(import.meta.dirname, 'bookshop'), folder, { recursive: true })
  for (const [name, lines] of Object.entries(dataFiles())) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`)
  }
}
