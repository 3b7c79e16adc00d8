// Turns the web shop's events into invoices and credit notes. See docs/shop.md.

const dayOf = (event) => event.at.slice(0, 10)

function linesOf({ items }) {
  const counts = new Map()
  for (const { sku, count } of items) {
    const ours = sku.trim().toUpperCase()
    counts.set(ours, (counts.get(ours) ?? 0) + count)
  }
  return [...counts].map(([sku, quantity]) => ({ sku, quantity }))
}

export class Shop {
  #ledger
  #seen = new Set()
  #invoices = new Map()

  constructor(ledger) {
    this.#ledger = ledger
  }

  receive(event) {
    const key = event.id
    if (this.#seen.has(key)) return undefined
    const document = this.#handle(event)
    this.#seen.add(key)
    return document
  }

  #handle(event) {
    if (event.type === 'order.placed') return this.#bill(event.order, dayOf(event))
    if (event.type === 'order.cancelled') return this.#cancel(event.order, dayOf(event))
    return undefined
  }

  #bill(order, date) {
    const invoice = this.#ledger.issue({ customer: order.account, date, lines: linesOf(order) })
    this.#invoices.set(order.id, invoice)
    return invoice
  }

  #cancel(order, date) {
    const invoice = this.#invoices.get(order.id)
    if (!invoice) throw new Error(`Unknown order: ${order.id}`)
    const items = invoice.lines.map(({ sku, quantity }) => ({ sku, quantity }))
    return this.#ledger.credit(invoice.number, date, items)
  }
}
