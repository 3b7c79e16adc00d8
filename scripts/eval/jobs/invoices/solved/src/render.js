import { formatMoney } from './money.js'
import { netOf, totals } from './totals.js'

const WIDTH = 48

const row = (label, cents) => label.padEnd(WIDTH - 12) + formatMoney(cents).padStart(12)

export function render(invoice) {
  const { net, rates, gross } = totals(invoice)
  const { reverseCharge } = invoice.customer
  return [
    `Invoice ${invoice.number}`,
    `${invoice.customer.name}, ${invoice.customer.city}`,
    `Dated ${invoice.date}, due ${invoice.due}`,
    '-'.repeat(WIDTH),
    ...invoice.lines.map((line) => row(`${line.quantity} x ${line.name}`, netOf(line))),
    '-'.repeat(WIDTH),
    row('Net', net),
    ...(reverseCharge ? [] : rates.map(({ rate, vat }) => row(`VAT ${rate}%`, vat))),
    row('Total', gross),
    ...(reverseCharge ? ['Reverse charge applies.'] : []),
  ].join('\n')
}
