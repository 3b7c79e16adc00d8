import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Ledger, render } from '../src/index.js'

const order = { customer: 'ash', date: '2025-03-03', lines: [{ sku: 'OAK', quantity: 2 }] }

test('a payment lowers what is open', () => {
  const ledger = new Ledger()
  const { number } = ledger.issue(order)
  ledger.pay(number, 5000, '2025-03-10')
  assert.equal(ledger.open(number), 5115)
})

test('an invoice shows its due date and total', () => {
  assert.match(render(new Ledger().issue(order)), /due 2025-03-17[^]*Total +101\.15/)
})
