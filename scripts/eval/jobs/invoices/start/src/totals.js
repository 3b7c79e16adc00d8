import { round } from './money.js'

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0)

export const netOf = (line) => round(line.price * line.quantity)

export function totals({ lines }) {
  const net = sum(lines.map(netOf))
  const vat = sum(lines.map((line) => round((netOf(line) * 19) / 100)))
  return { net, vat, gross: net + vat }
}
