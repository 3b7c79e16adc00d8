import { discount } from './discount.js'

const RATES = { paper: 7, audiobook: 19 }

/** The tax on an order's books, in cents. */
export function tax(kind, cents, percent) {
  const due = cents - discount(cents, percent)
  const rate = RATES[kind] ?? RATES.paper
  return due > 0 ? Math.round((cents * rate) / 100) : 0
}
