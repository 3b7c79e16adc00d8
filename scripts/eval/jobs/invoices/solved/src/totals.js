import { round } from './money.js'

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0)

export const netOf = (line) => round((line.price * line.quantity * (100 - line.discount)) / 100)

export const byRate = (items) => [...Map.groupBy(items, (item) => item.rate)].sort(([a], [b]) => a - b)

export function totals({ lines }) {
  const rates = byRate(lines).map(([rate, same]) => {
    const net = sum(same.map(netOf))
    return { rate, net, vat: round((net * rate) / 100) }
  })
  const [net, vat] = [sum(rates.map((row) => row.net)), sum(rates.map((row) => row.vat))]
  return { net, vat, gross: net + vat, rates }
}
