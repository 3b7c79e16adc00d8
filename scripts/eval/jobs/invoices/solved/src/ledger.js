import { draft } from './invoice.js'
import { sum, totals } from './totals.js'

export class Ledger {
  documents = []
  payments = []

  #add(prefix, document) {
    const series = `${prefix}${document.date.slice(0, 4)}-`
    const count = this.documents.filter(({ number }) => number.startsWith(series)).length
    this.documents.push({ ...document, number: series + String(count + 1).padStart(4, '0') })
    return this.documents.at(-1)
  }

  #withCredits(number) {
    return [this.find(number), ...this.documents.filter(({ credits }) => credits === number)]
  }

  issue(order) {
    return this.#add('', draft(order))
  }

  credit(number, date, items) {
    const invoice = this.find(number)
    const lines = items.map(({ sku, quantity }) => ({
      ...invoice.lines.find((line) => line.sku === sku),
      sku,
      quantity: -quantity,
    }))
    const all = [...this.#withCredits(number).flatMap((document) => document.lines), ...lines]
    for (const { sku } of items) {
      const left = sum(all.filter((line) => line.sku === sku).map((line) => line.quantity))
      if (left < 0) throw new Error(`More ${sku} credited than billed`)
    }
    return this.#add('C', { customer: invoice.customer, date, due: date, lines, credits: number })
  }

  find(number) {
    const found = this.documents.find((document) => document.number === number)
    if (!found) throw new Error(`Unknown invoice: ${number}`)
    return found
  }

  pay(number, amount, date) {
    if (!(amount > 0 && amount <= this.open(number))) throw new Error(`Bad payment for ${number}`)
    this.payments.push({ number, amount, date })
  }

  // What is still to be paid on an invoice.
  open(number) {
    const paid = this.payments.filter((payment) => payment.number === number)
    return (
      sum(this.#withCredits(number).map((document) => totals(document).gross)) -
      sum(paid.map((payment) => payment.amount))
    )
  }
}
