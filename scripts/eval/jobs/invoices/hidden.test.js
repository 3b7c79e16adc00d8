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
    { number: '2025-0001', level: 3, fee: 372 },
    { number: '2025-0002', level: 2, fee: 250 },
  ])
  assert.deepEqual(lib.reminders(books(), '2025-01-24'), [])
  assert.deepEqual(lib.reminders(books(), '2025-01-25'), [{ number: '2025-0001', level: 1, fee: 0 }])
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

const plan = (list, rack) => lib.planCuts(lib.readCutList(list), rack)
const cuts = (boards) => boards.map(({ length, pieces, left }) => [length, pieces.map((piece) => piece.length), left])

test('cuts allow for the ends and the blade', () => {
  assert.deepEqual(cuts(plan('3 x 990 oak')), [
    [3000, [990, 990], 984],
    [3000, [990], 1977],
  ])
  assert.deepEqual(cuts(plan('1 x 968 oak\n2 x 1998 oak')), [
    [3000, [1998, 968], 0],
    [3000, [1998], 969],
  ])
  assert.throws(() => plan('1 x 2971 oak # rail'), /rail/)
})

test('offcuts are used before new boards', () => {
  const offcuts = () => [
    { timber: 'oak', length: 1500 },
    { timber: 'pine', length: 900 },
    { timber: 'oak', length: 1103 },
    { timber: 'oak', length: 400 },
  ]
  const rack = offcuts()
  const boards = plan('3 x 800 oak', rack)
  assert.deepEqual(cuts(boards), [
    [1103, [800], 300],
    [1500, [800], 697],
    [3000, [800], 2167],
  ])
  assert.deepEqual(rack, offcuts())
  assert.equal(lib.timberCost(boards), 5670)
  assert.deepEqual(
    lib.rackAfter(boards, rack).map(({ length }) => length),
    [900, 400, 300, 697, 2167],
  )
})

const parcel = (to, size = [20, 20, 10], grams = 1000) => lib.freight({ to, size, grams })

test('freight follows the tariff', () => {
  assert.deepEqual(
    [parcel('DE-24103', [30, 20, 17]), parcel('DE-24103', [8, 121, 8]), parcel('DE-24103', [8, 120, 8])],
    [691, 1729, 529],
  )
})

test('freight knows the islands on the bill', () => {
  assert.deepEqual(
    ['DE-25980', 'DE-25938', 'DE-25946', 'DE-26548', 'DK-6720', 'DE-25899', 'DK-6700'].map((to) => parcel(to)),
    [1479, 1479, 1479, 1479, 1976, 529, 1026],
  )
})

test('an electronic invoice and its credit note', () => {
  const ledger = new lib.Ledger()
  const invoice = issue(ledger, 'inn', '2025-03-03', line('DESK', 2, 12.5), line('BOOK'))
  const credit = ledger.credit(invoice.number, '2025-03-05', [line('BOOK')])
  assert.equal(
    lib.toEdi([invoice, credit], 'R1'),
    `UNB+UNOC:3+JOINERY+INN+R1'
UNH+1+INVOIC:D:96A:UN'
BGM+380+2025-0001'
DTM+137:20250303:102'
DTM+13:20250402:102'
NAD+BY+The "Anchor" Inn+Husum'
LIN+1+DESK'
IMD+F+Writing desk'
QTY+47:2'
PRI+AAA:1180.00'
ALC+A+12.5'
MOA+203:2065.00+19'
LIN+2+BOOK'
IMD+F+Joints by hand'
QTY+47:1'
PRI+AAA:12.95'
MOA+203:12.95+7'
UNS+S'
TAX+VAT+7+12.95+0.91'
TAX+VAT+19+2065.00+392.35'
MOA+79:2077.95'
MOA+176:393.26'
MOA+77:2471.21'
UNT+23+1'
UNH+2+INVOIC:D:96A:UN'
BGM+381+C2025-0001'
DTM+137:20250305:102'
RFF+IV:2025-0001'
NAD+BY+The "Anchor" Inn+Husum'
LIN+1+BOOK'
IMD+F+Joints by hand'
QTY+47:1'
PRI+AAA:12.95'
MOA+203:12.95+7'
UNS+S'
TAX+VAT+7+12.95+0.91'
MOA+79:12.95'
MOA+176:0.91'
MOA+77:13.86'
UNT+16+2'
UNZ+2+R1'
`,
  )
})

test('electronic invoices with odd names, reverse charge or mixed customers', () => {
  const invoice = single('hout', line('OAK'))
  const customer = { ...invoice.customer, name: "Hout + Steen: the builders' merchants", city: "'s-Gravenhage" }
  const text = lib.toEdi([{ ...invoice, customer }], 'R2')
  assert.ok(text.includes("NAD+BY+Hout ?+ Steen?: the builders?' merchan+?'s-Gravenhage'\nFTX+REG+Reverse charge'\n"))
  assert.ok(text.includes("TAX+VAT+0+42.50+0.00'\n"))
  for (const documents of [[], [invoice, single('ash', line('OAK'))]]) assert.throws(() => lib.toEdi(documents, 'R3'))
})

const shift = (date, from, to, km = 0) => ({ date, from, to, km })
const slip = (...shifts) => lib.payslip({ name: 'AK', grade: 'journeyman', since: '2020-09-15' }, shifts)

test('premiums go by the minute and do not add up', () => {
  const shifts = [
    shift('2024-05-11', '22:00', '02:00'),
    shift('2024-05-20', '08:00', '09:00'),
    shift('2024-05-19', '08:00', '09:00'),
  ]
  assert.deepEqual(
    shifts.map((one) => slip(one).unsocial),
    [2940, 2100, 1050],
  )
})

test('overtime, anniversaries and travel', () => {
  const week = ['06', '07', '08', '09', '12'].map((day) => shift(`2023-03-${day}`, '08:00', '16:00'))
  assert.equal(slip(...week).overtime, 1050)
  assert.deepEqual(
    ['2025-09-12', '2025-09-15'].map((date) => slip(shift(date, '08:00', '09:00')).base),
    [2100, 2160],
  )
  assert.equal(slip(shift('2024-03-04', '08:00', '12:00', 40), shift('2024-03-04', '13:00', '16:00', 40)).travel, 2100)
})

test('interest on late payment', () => {
  const ledger = new lib.Ledger()
  const { number } = issue(ledger, 'hout', '2025-05-21', line('DESK', 2))
  assert.equal(lib.interest(ledger, number, '2025-06-20'), 0)
  ledger.pay(number, 40000, '2025-07-05')
  ledger.credit(number, '2025-07-20', [line('DESK')])
  // 10 days on 2,360.00 at 11.27%, and at 10.27% 5 days on 2,360.00, 15 on 1,960.00 and 21 on 780.00.
  assert.equal(lib.interest(ledger, number, '2025-08-10'), 2349)
})

const bill = (supplier, reference, date, amount = 10000) => ({ supplier, reference, date, amount })

function payables(...bills) {
  const book = new lib.Payables()
  for (const one of bills) book.enter(one)
  return book
}

test('a bill from a supplier is entered once', () => {
  const book = payables(bill('garage', 'HG-0412', '2025-05-01'))
  assert.equal(book.enter(bill('garage', 'hg 412', '2025-05-01')), false)
  assert.equal(book.run('2025-05-09').length, 1)
  const later = [
    ['garage', 'HG-0412'],
    ['garage', 'HG-4120'],
    ['sharp', 'HG-0412'],
  ]
  assert.deepEqual(
    later.map(([supplier, reference]) => book.enter(bill(supplier, reference, '2025-05-01'))),
    [false, true, true],
  )
})

test('payment runs miss no last day', () => {
  const book = payables(
    bill('nordholz', 'N1', '2025-05-02'),
    bill('garage', 'G1', '2025-05-09'),
    bill('garage', 'G2', '2025-05-10'),
  )
  assert.deepEqual(book.run('2025-05-13'), [])
  assert.deepEqual(book.run('2025-05-16'), [
    { supplier: 'garage', amount: 10000, references: ['G1'] },
    { supplier: 'nordholz', amount: 9800, references: ['N1'] },
  ])
})

test('credit notes from suppliers are set off in full', () => {
  const book = payables(bill('nordholz', 'C1', '2025-05-12', -3000), bill('nordholz', 'N1', '2025-05-03'))
  assert.deepEqual(book.run('2025-05-13'), [])
  assert.deepEqual(book.run('2025-05-16'), [{ supplier: 'nordholz', amount: 6800, references: ['C1', 'N1'] }])
})

const asset = (bought, cost, years, method, sold) => ({
  name: 'Saw',
  bought,
  cost,
  years,
  method,
  ...(sold && { sold }),
})

test('declining write-offs', () => {
  const amounts = (one) => lib.writeOffs(one).map(({ amount }) => amount)
  assert.deepEqual(
    amounts(asset('2024-07-20', 1280000, 6, 'declining')),
    [160000, 280000, 210000, 180000, 180000, 180000, 90000],
  )
  assert.equal(amounts(asset('2024-01-05', 1000000, 20, 'declining'))[0], 125000)
  assert.deepEqual(amounts(asset('2025-02-17', 80000, 5, 'declining')), [80000])
})

test('assets that are sold', () => {
  const van = asset('2020-07-20', 2160000, 6, 'linear', { date: '2025-04-10', price: 400000 })
  assert.deepEqual(lib.writeOffs(van).at(-1), { year: 2025, amount: 90000, value: 450000 })
  assert.equal(lib.saleResult(van), -50000)
  assert.throws(() => lib.saleResult(asset('2020-07-20', 2160000, 6, 'linear')))
  assert.deepEqual(lib.assetReport([van], 2025), {
    opening: 540000,
    bought: 0,
    writtenOff: 90000,
    sold: 450000,
    closing: 0,
  })
  assert.equal(lib.assetReport([van], 2026).opening, 0)
})

const copies = (...names) => names.map((name) => `books-${name}`)

test('backups keep what a restore needs', () => {
  const days = [
    '04.full',
    '05.diff',
    '06.diff',
    '07.diff',
    '08.diff',
    '09.diff',
    '10.diff',
    '11.full',
    '12.diff',
    '29.full',
  ]
  const names = copies('2025-04-27.full', '2025-04-28.diff', ...days.map((day) => `2025-05-${day}`))
  assert.deepEqual(lib.prune([...names, 'photos.zip']), copies('2025-04-28.diff'))
})

test('backups keep the first of a month, and count no copy that was cut off', () => {
  const fulls = ['01-05', '01-12', '01-19', '02-02', '02-09', '02-16', '02-23', '03-02', '03-09', '03-16'].map(
    (day) => `2025-${day}.full`,
  )
  const names = copies(...fulls, '2025-01-26.full.part', '2025-03-23.full.part')
  assert.deepEqual(lib.prune(names), copies('2025-01-12.full', '2025-01-19.full', '2025-01-26.full.part'))
})
