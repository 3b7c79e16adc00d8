import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as lib from './src/index.js'

const line = (sku, quantity = 1, discount) => ({ sku, quantity, ...(discount && { discount }) })
const issue = (ledger, customer, date, ...lines) => ledger.issue({ customer, date, lines })
const single = (customer, ...lines) => issue(new lib.Ledger(), customer, '2025-03-03', ...lines)

function books() {
  const ledger = new lib.Ledger()
  issue(ledger, 'ash', '2025-01-01', line('OAK'), line('OIL'))
  issue(ledger, 'inn', '2025-02-01', line('OAK'), line('BOOK', 2))
  issue(ledger, 'hout', '2025-03-01', line('DESK'))
  ledger.pay('2025-0002', 1000, '2025-02-10')
  ledger.credit('2025-0002', '2025-02-10', [line('BOOK')])
  return ledger
}

test('negative amounts', () => {
  assert.deepEqual(
    [lib.round(-2.5), lib.formatMoney(-5), lib.formatMoney(-123456), lib.parseMoney('-0.05')],
    [-3, '-0.05', '-1,234.56', -5],
  )
})

test('discounts', () => {
  assert.equal(lib.totals(single('ash', line('PEG', 3, 10))).net, 95)
  assert.throws(() => single('ash', line('PEG', 3, 101)))
})

test('VAT is rounded once for each rate', () => {
  const { vat, rates } = lib.totals(single('ash', line('OAK'), line('OIL'), line('BOOK')))
  assert.equal(vat, 1021)
  assert.deepEqual(rates, [
    { rate: 7, net: 1295, vat: 91 },
    { rate: 19, net: 4895, vat: 930 },
  ])
})

test('printing', () => {
  assert.match(lib.render(single('ash', line('OAK'), line('OIL'), line('BOOK'))), /VAT 7% +0\.91\nVAT 19% +9\.30\n/)
  assert.match(lib.render(single('hout', line('OAK'))), /Net +42\.50\nTotal +42\.50\n+Reverse charge applies\.\n?$/)
})

test('numbers count by year', () => {
  const ledger = new lib.Ledger()
  const numbers = ['2025-12-30', '2026-01-02', '2025-12-31'].map(
    (date) => issue(ledger, 'ash', date, line('PEG')).number,
  )
  assert.deepEqual(numbers, ['2025-0001', '2026-0001', '2025-0002'])
})

test('credit notes', () => {
  const ledger = books()
  assert.equal(ledger.open('2025-0002'), 5443)
  assert.throws(() => ledger.credit('2025-0002', '2025-02-11', [line('BOOK', 2)]))
  assert.equal(ledger.credit('2025-0002', '2025-02-11', [line('BOOK')]).number, 'C2025-0002')
})

test('the CSV is as the accountant needs it', () => {
  assert.deepEqual(lib.toCsv(books()).split('\n'), [
    'number;date;customer;net;vat;gross',
    '2025-0001;2025-01-01;Ash Interiors, Ltd;48,95;9,30;58,25',
    '2025-0002;2025-02-01;"The ""Anchor"" Inn";68,40;9,89;78,29',
    '2025-0003;2025-03-01;"Hout; Steen";1180,00;0,00;1180,00',
    'C2025-0001;2025-02-10;"The ""Anchor"" Inn";-12,95;-0,91;-13,86',
    '',
  ])
})

test('ageing', () => {
  assert.deepEqual(lib.ageing(books(), '2025-03-31'), { current: 118000, upTo30: 5443, upTo60: 0, older: 5825 })
})

test('bad payments', () => {
  const ledger = books()
  for (const amount of [5444, 0, -1]) assert.throws(() => ledger.pay('2025-0002', amount, '2025-03-01'))
  ledger.pay('2025-0002', 5443, '2025-03-01')
  assert.equal(ledger.open('2025-0002'), 0)
})

test('the VAT return', () => {
  assert.deepEqual(lib.vatReturn(books(), '2025-01-01', '2025-02-10'), [
    { rate: 7, net: 1295, vat: 90 },
    { rate: 19, net: 9145, vat: 1738 },
  ])
})

test('reminders', () => {
  assert.deepEqual(lib.reminders(books(), '2025-03-24'), [
    { number: '2025-0001', level: 3, fee: 617 },
    { number: '2025-0002', level: 2, fee: 500 },
  ])
})

test('prices from the web shop', () => {
  assert.deepEqual(
    ['1,299.5', ' 12 '].map((text) => lib.parseMoney(text)),
    [129950, 1200],
  )
  for (const text of ['1,29', '1.234']) assert.throws(() => lib.parseMoney(text))
})

test('statements', () => {
  const rows = lib.statement(books(), 'inn').map(({ number, amount, balance }) => `${number} ${amount} ${balance}`)
  assert.deepEqual(rows, ['2025-0002 7829 7829', 'C2025-0001 -1386 6443', '2025-0002 -1000 5443'])
})
