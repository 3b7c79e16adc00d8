import { draft } from './invoice.js'
import { sum, totals } from './totals.js'

export class Ledger {
  documents = []
  payments = []

  issue(order) {
    const invoice = { ...draft(order), number: String(this.documents.length + 1) }
    this.documents.push(invoice)
    return invoice
  }

  find(number) {
    const found = this.documents.find((document) => document.number === number)
    if (!found) throw new Error(`Unknown invoice: ${number}`)
    return found
  }

  pay(number, amount, date) {
    this.find(number)
    this.payments.push({ number, amount, date })
  }

  // What is still to be paid on an invoice.
  open(number) {
    const paid = this.payments.filter((payment) => payment.number === number)
    return totals(this.find(number)).gross - sum(paid.map((payment) => payment.amount))
  }
}
