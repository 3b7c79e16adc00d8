// Our suppliers' bills, and the runs that pay them. See docs/suppliers.md.

import { addDays, daysBetween } from './dates.js'
import { formatMoney, round } from './money.js'
import { sum } from './totals.js'

// terms: days until a bill is due. discount: percent off, for paying within so many days.
const SUPPLIERS = {
  fittings: { name: 'Baltic Fittings', terms: 30, discount: { percent: 3, days: 8 } },
  garage: { name: 'Harbour Garage', terms: 10 },
  nordholz: { name: 'Nordholz Timber', terms: 30, discount: { percent: 2, days: 14 } },
  sharp: { name: 'Saw Sharpening Service', terms: 14 },
}
const RUN_DAYS = [2, 5]

function supplierOf(id) {
  if (!Object.hasOwn(SUPPLIERS, id)) throw new Error(`Unknown supplier: ${id}`)
  return SUPPLIERS[id]
}

const isRunDay = (date) => RUN_DAYS.includes(new Date(`${date}T00:00:00Z`).getUTCDay())

const nextRun = (date) => addDays(date, isRunDay(addDays(date, 3)) ? 3 : 4)

const keyOf = ({ supplier, reference }) =>
  `${supplier} ${reference
    .toUpperCase()
    .replaceAll(/(?<!\d)0+(?=\d)/g, '')
    .replaceAll(/[^A-Z\d]/g, '')}`

const isCredit = (bill) => bill.amount < 0

const dueDate = (bill) => addDays(bill.date, supplierOf(bill.supplier).terms)

// The discount that paying on this date would earn, with its last day.
function discountOn(bill, date) {
  const { discount } = supplierOf(bill.supplier)
  if (!discount || isCredit(bill)) return undefined
  const until = addDays(bill.date, discount.days)
  return date <= until ? { until, amount: round((bill.amount * discount.percent) / 100) } : undefined
}

const lastDay = (bill, date) => discountOn(bill, date)?.until ?? dueDate(bill)

const toPay = (bill, date) => bill.amount - (discountOn(bill, date)?.amount ?? 0)

export class Payables {
  #bills = []

  #open(supplier) {
    return this.#bills.filter((bill) => bill.supplier === supplier && !bill.paid)
  }

  enter({ supplier, reference, date, amount }) {
    supplierOf(supplier)
    if (!Number.isInteger(amount) || amount === 0) throw new Error(`Bad amount on ${reference}`)
    const bill = { supplier, reference, date, amount }
    if (this.#bills.some((other) => keyOf(other) === keyOf(bill))) return false
    this.#bills.push(bill)
    return true
  }

  #transfer(supplier, date) {
    const bills = this.#open(supplier).filter((bill) => isCredit(bill) || lastDay(bill, date) < nextRun(date))
    const amount = sum(bills.map((bill) => toPay(bill, date)))
    if (amount <= 0) return []
    for (const bill of bills) bill.paid = { date, amount: toPay(bill, date) }
    return [{ supplier, amount, references: bills.map(({ reference }) => reference) }]
  }

  run(date) {
    if (!isRunDay(date)) throw new Error(`There is no run on ${date}`)
    return Object.keys(SUPPLIERS).flatMap((supplier) => this.#transfer(supplier, date))
  }

  // What we owe a supplier, before any discount.
  owed(supplier) {
    supplierOf(supplier)
    return sum(this.#open(supplier).map(({ amount }) => amount))
  }

  // Open bills that are past their due date, the oldest first.
  overdue(today) {
    return this.#bills
      .filter((bill) => !bill.paid && !isCredit(bill))
      .map((bill) => ({ supplier: bill.supplier, reference: bill.reference, days: daysBetween(dueDate(bill), today) }))
      .filter(({ days }) => days > 0)
      .toSorted((a, b) => b.days - a.days)
  }

  // The cash discounts that we took in a period, both days included.
  saved(from, to) {
    const bills = this.#bills.filter(({ paid }) => paid && paid.date >= from && paid.date <= to)
    return sum(bills.map((bill) => bill.amount - bill.paid.amount))
  }
}

// The note that tells a supplier what a transfer is for.
export function remittance({ supplier, amount, references }, date) {
  return [
    `To ${supplierOf(supplier).name}`,
    '',
    `On ${date} we sent you ${formatMoney(amount)}, which settles:`,
    ...references.map((reference) => `- ${reference}`),
  ].join('\n')
}
