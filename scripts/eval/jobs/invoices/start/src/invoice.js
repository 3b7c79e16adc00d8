import { addDays } from './dates.js'
import { customer, product } from './records.js'

// Prices are copied, so that a later price list does not change old invoices.
function lineOf({ sku, quantity }) {
  if (!(quantity > 0)) throw new Error(`Bad quantity for ${sku}`)
  const { name, price } = product(sku)
  return { sku, name, price, quantity }
}

export function draft(order) {
  if (order.lines.length === 0) throw new Error('An invoice needs a line')
  const buyer = customer(order.customer)
  return { customer: buyer, date: order.date, due: addDays(order.date, buyer.terms), lines: order.lines.map(lineOf) }
}
