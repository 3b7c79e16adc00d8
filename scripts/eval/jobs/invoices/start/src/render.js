import { formatMoney } from './money.js'
import { netOf, totals } from './totals.js'

const WIDTH = 48

const row = (label, cents) => label.padEnd(WIDTH - 12) + formatMoney(cents).padStart(12)

export function render(invoice) {
  const { net, vat, gross } = totals(invoice)
  return [
    `Invoice ${invoice.number}`,
    `${invoice.customer.name}, ${invoice.customer.city}`,
    `Dated ${invoice.date}, due ${invoice.due}`,
    '-'.repeat(WIDTH),
    ...invoice.lines.map((line) => row(`${line.quantity} x ${line.name}`, netOf(line))),
    '-'.repeat(WIDTH),
    row('Net', net),
    row('VAT', vat),
    row('Total', gross),
  ].join('\n')
}
