// Electronic invoices. See docs/edi.md.

import { netOf, totals } from './totals.js'

const nameOf = (text) => text.slice(0, 35).replaceAll(/[?+:']/g, '?$&')
const dateOf = (date) => date.replaceAll('-', '')
const amountOf = (cents) => (Math.abs(cents) / 100).toFixed(2)

const lineSegments = (line, index) => [
  `LIN+${index + 1}+${line.sku}`,
  `IMD+F+${nameOf(line.name)}`,
  `QTY+47:${Math.abs(line.quantity)}`,
  `PRI+AAA:${amountOf(line.price)}`,
  ...(line.discount > 0 ? [`ALC+A+${line.discount}`] : []),
  `MOA+203:${amountOf(netOf(line))}+${line.rate}`,
]

function message(document, index) {
  const { number, date, due, credits, customer, lines } = document
  const { net, vat, gross, rates } = totals(document)
  const segments = [
    `UNH+${index + 1}+INVOIC:D:96A:UN`,
    `BGM+${credits ? 381 : 380}+${number}`,
    `DTM+137:${dateOf(date)}:102`,
    credits ? `RFF+IV:${credits}` : `DTM+13:${dateOf(due)}:102`,
    `NAD+BY+${nameOf(customer.name)}+${nameOf(customer.city)}`,
    ...(customer.reverseCharge ? ['FTX+REG+Reverse charge'] : []),
    ...lines.flatMap(lineSegments),
    'UNS+S',
    ...rates.map((row) => `TAX+VAT+${row.rate}+${amountOf(row.net)}+${amountOf(row.vat)}`),
    `MOA+79:${amountOf(net)}`,
    `MOA+176:${amountOf(vat)}`,
    `MOA+77:${amountOf(gross)}`,
  ]
  return [...segments, `UNT+${segments.length + 1}+${index + 1}`]
}

export function toEdi(documents, reference) {
  const receivers = [...new Set(documents.map(({ customer }) => customer.id))]
  if (receivers.length !== 1) throw new Error('A file goes to one customer')
  return [
    `UNB+UNOC:3+JOINERY+${receivers[0].toUpperCase()}+${reference}`,
    ...documents.flatMap(message),
    `UNZ+${documents.length}+${reference}`,
  ]
    .map((segment) => `${segment}'\n`)
    .join('')
}
