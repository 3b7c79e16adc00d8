import { addDays } from './dates.js'
import { customer, product } from './records.js'

// Prices are copied, so that a later price list does not change old invoices.
function lineOf({ sku, quantity, discount = 0 }, buyer) {
  if (!(discount >= 0 && discount <= 100)) throw new Error(`Bad discount for ${sku}`)
  if (!(quantity > 0)) throw new Error(`Bad quantity for ${sku}`)
  const { name, price, rate } = product(sku)
  return { sku, name, price, quantity, discount, rate: buyer.reverseCharge ? 0 : rate }
}

export function draft(order) {
  if (order.lines.length === 0) throw new Error('An invoice needs a line')
  const buyer = customer(order.customer)
  return {
    customer: buyer,
    date: order.date,
    due: addDays(order.date, buyer.terms),
    lines: order.lines.map((line) => lineOf(line, buyer)),
  }
}
