// Interest on late payment. See docs/late-payment.md.

import { addDays } from './dates.js'
import { round } from './money.js'
import { sum, totals } from './totals.js'

// Hundredths of a percent.
const BASE_RATES = [
  ['2023-01-01', 162],
  ['2023-07-01', 312],
  ['2024-01-01', 362],
  ['2024-07-01', 337],
  ['2025-01-01', 227],
  ['2025-07-01', 127],
]

function rateOn(day) {
  const row = BASE_RATES.findLast(([from]) => from <= day)
  if (!row) throw new Error(`No base rate for ${day}`)
  return row[1] + 900
}

export function interest(ledger, number, today) {
  const invoice = ledger.find(number)
  const credits = ledger.documents.filter((document) => document.credits === number)
  const changes = [
    ...credits.map((credit) => ({ date: credit.date, amount: -totals(credit).gross })),
    ...ledger.payments.filter((payment) => payment.number === number),
  ]
  let earned = 0
  for (let day = addDays(invoice.due, 1); day <= today; day = addDays(day, 1)) {
    const settled = sum(changes.filter(({ date }) => date < day).map(({ amount }) => amount))
    earned += Math.max(totals(invoice).gross - settled, 0) * rateOn(day)
  }
  return round(earned / 3_650_000)
}
