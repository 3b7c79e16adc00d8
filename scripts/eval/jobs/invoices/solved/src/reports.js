import { daysBetween } from './dates.js'
import { interest } from './interest.js'
import { byRate, sum, totals } from './totals.js'

const field = (text) => (/[;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)
const decimal = (cents) => (cents / 100).toFixed(2).replace('.', ',')

export function toCsv({ documents }) {
  const rows = documents.map((document) => {
    const { net, vat, gross } = totals(document)
    return [document.number, document.date, field(document.customer.name), ...[net, vat, gross].map(decimal)].join(';')
  })
  return ['number;date;customer;net;vat;gross', ...rows, ''].join('\n')
}

const unpaid = (ledger, today) =>
  ledger.documents
    .filter(({ credits }) => !credits)
    .map(({ number, due }) => ({ number, open: ledger.open(number), late: daysBetween(due, today) }))
    .filter(({ open }) => open > 0)

export function ageing(ledger, today) {
  const sums = { current: 0, upTo30: 0, upTo60: 0, older: 0 }
  for (const { open, late } of unpaid(ledger, today))
    sums[late <= 0 ? 'current' : late <= 30 ? 'upTo30' : late <= 60 ? 'upTo60' : 'older'] += open
  return sums
}

export const reminders = (ledger, today) =>
  unpaid(ledger, today).flatMap(({ number, late }) => {
    const level = [10, 21, 45].filter((days) => late >= days).length
    return level
      ? [{ number, level, fee: (level > 1 ? 250 : 0) + (level > 2 ? interest(ledger, number, today) : 0) }]
      : []
  })

export function vatReturn({ documents }, from, to) {
  const rows = documents.filter(({ date }) => date >= from && date <= to).flatMap((document) => totals(document).rates)
  return byRate(rows).map(([rate, same]) => ({
    rate,
    net: sum(same.map(({ net }) => net)),
    vat: sum(same.map(({ vat }) => vat)),
  }))
}

export function statement(ledger, customerId) {
  let balance = 0
  return [
    ...ledger.documents.map((document) => ({ ...document, amount: totals(document).gross })),
    ...ledger.payments.map((payment) => ({ ...payment, amount: -payment.amount })),
  ]
    .filter(({ number }) => ledger.find(number).customer.id === customerId)
    .sort((a, b) => a.date.localeCompare(b.date))
    .map(({ date, number, amount }) => ({ date, number, amount, balance: (balance += amount) }))
}
