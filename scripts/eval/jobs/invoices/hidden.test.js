import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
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

const file = (path) => readFileSync(path, 'utf8')

test('bank statements', () => {
  const text =
    ':20:X\r\n:60F:D250401EUR10,\r\n:61:250402C32,5NTRF//1\r\n:86:?00TRANSFER?20Invoice 20?2\r\n125-0001?32As?33h\r\n:61:250403RC2,NCHG//2\r\n:62F:C250430EUR20,50\r\n'
  assert.deepEqual(lib.readBank(text), [
    { date: '2025-04-02', amount: 3250, name: 'Ash', purpose: 'Invoice 2025-0001' },
    { date: '2025-04-03', amount: -200, name: '', purpose: '' },
  ])
  assert.throws(() => lib.readBank(text.replace('20,50', '20,51')))
  assert.equal(lib.readBank(file('bank/2025-04.sta')).length, 84)
})

test('payments are booked however the number is spelt', () => {
  const ledger = books()
  const entry = (purpose, amount = 100) => ({ date: '2025-05-02', amount, name: 'Ash', purpose })
  const good = ['Invoice 2025-0001', 'RE20250001', 'inv 2025/1', 'No. 25-0001', 'Invoice 2025 0001'].map((text) =>
    entry(text),
  )
  const left = [entry('Shelves, as agreed'), entry('Invoice 2025-0099'), entry('Invoice 2025-0001', 9000)]
  assert.deepEqual(lib.bookBank(ledger, [...good, entry('Invoice 2025-0001', -100), ...left]), left)
  assert.equal(ledger.open('2025-0001'), 5325)
})

const event = (id, type, order, at = '2025-04-02T09:00:00Z') => ({
  id,
  type: `order.${type}`,
  at,
  order: { id: order, account: 'ash', items: [{ sku: 'oak', count: 2 }] },
})

test('an event that the shop delivers again is handled once', () => {
  const ledger = new lib.Ledger()
  const shop = new lib.Shop(ledger)
  assert.throws(() => shop.receive(event('ev-early', 'cancelled', 'W-1')))
  for (const [index, type] of ['placed', 'placed', 'cancelled', 'cancelled'].entries())
    shop.receive(event(`ev-${index}`, type, 'W-1'))
  assert.deepEqual(
    ledger.documents.map(({ number }) => number),
    ['2025-0001', 'C2025-0001'],
  )
})

test('shop orders bear the day in the workshop', () => {
  const shop = new lib.Shop(new lib.Ledger())
  const times = ['2025-05-31T22:41:00Z', '2025-12-31T22:41:00Z', '2025-12-31T23:10:00Z']
  assert.deepEqual(
    times.map((at, index) => shop.receive(event(`ev-${index}`, 'placed', `W-${index}`, at)).date),
    ['2025-06-01', '2025-12-31', '2026-01-01'],
  )
})

test('stock levels', () => {
  assert.deepEqual(
    { ...lib.stockLevels(file('stock/journal.txt')) },
    { OAK: 43, PEG: 1250, OIL: 17, DESK: 8, BOOK: 8, LOGS: 13 },
  )
  assert.throws(() => lib.stockLevels('2025-06-01 juggled OAK 1'))
})

test('fitting work', () => {
  assert.deepEqual({ ...lib.labour(file('hours/2025-05.csv')) }, { inn: 1266300, ash: 1168650, hout: 1004150 })
})
