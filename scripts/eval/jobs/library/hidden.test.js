import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as lib from './src/index.js'

const ROLES = { admin: 1, staff: 2, reader: 3, other: 4, volunteer: 5 }

// Book 1 has the copies 1 to 8, and the reader has copy 1 until Monday 5 May. Book 2 has none. Today is 8 May.
function desk() {
  const db = lib.createDb()
  for (const role of ['admin', 'staff', 'member', 'member', 'volunteer'])
    db.members.push({ id: db.members.length + 1, name: role, role })
  db.books.push({ id: 1, isbn: 'a', title: 'Emma' }, { id: 2, isbn: 'b', title: 'Kim' })
  for (let id = 1; id <= 8; id++) db.copies.push({ id, book: 1 })
  db.loans.push({ id: 1, copy: 1, member: 3, due: '2025-05-05', renewals: 0 })
  const app = lib.createApp(db)
  const call = (who, route, input = {}, today = '2025-05-08') =>
    app.call(
      route,
      db.members.find(({ id }) => id === ROLES[who]),
      input,
      today,
    )
  const statuses = (...calls) => calls.map((args) => call(...args).status)
  return { db, call, statuses, owes: (member) => call('staff', 'show-member', { member }).body.owes }
}

test('an unknown id is a 404 everywhere', () => {
  const { call } = desk()
  const input = { book: 77, copy: 77, member: 77, loan: 77, hold: 77, fine: 77 }
  const routes = `edit-book remove-book add-copy withdraw-copy edit-member close-member show-member borrow return-copy renew
    report-lost transfer-loan place-hold cancel-hold pay-fine waive-fine`
  for (const route of routes.split(/\s+/)) assert.equal(call('admin', route, input).status, 404, route)
})

test('rights', () => {
  const { db, statuses } = desk()
  db.fines.push({ id: 1, member: 3, amount: 100 })
  db.holds.push({ id: 1, member: 3, book: 2 })
  const refused = statuses(
    ['staff', 'waive-fine', { fine: 1 }],
    ['reader', 'edit-member', { member: 3, role: 'admin' }],
    ['staff', 'add-member', { name: 'New', role: 'admin' }],
    ['other', 'cancel-hold', { hold: 1 }],
    ['other', 'show-member', { member: 3 }],
    ['reader', 'list-overdue'],
  )
  assert.deepEqual([...refused, ...statuses(['admin', 'add-copy', { book: 1 }])], [403, 403, 403, 403, 403, 403, 200])
})

test('renewals', () => {
  const { db, statuses } = desk()
  assert.deepEqual(statuses(...[1, 2, 3].map(() => ['reader', 'renew', { loan: 1 }])), [200, 200, 409])
  assert.equal(db.loans[0].due, '2025-06-02')
})

test('standing counts for loans, transfers and holds', () => {
  for (const spoil of [
    (db) => (db.members[3].closed = true),
    (db) => db.fines.push({ id: 1, member: 4, amount: 1000 }),
  ]) {
    const { db, statuses } = desk()
    spoil(db)
    const input = { member: 4, copy: 2, loan: 1, book: 1 }
    assert.deepEqual(
      statuses(...['borrow', 'transfer-loan', 'place-hold'].map((route) => ['staff', route, input])),
      [409, 409, 409],
    )
  }
})

test('a lost copy ends its loan', () => {
  const { call, owes } = desk()
  assert.deepEqual(
    call('staff', 'list-overdue').body.map(({ fee }) => fee),
    [60],
  )
  call('reader', 'report-lost', { loan: 1 })
  assert.deepEqual(
    [owes(3), call('staff', 'list-overdue').body, call('reader', 'list-books').body[0].available],
    [1560, [], 7],
  )
})

test('closing, withdrawing and removing', () => {
  const { db, statuses } = desk()
  db.fines.push({ id: 1, member: 4, amount: 20 })
  db.holds.push({ id: 1, member: 3, book: 2 })
  const calls = [
    ['close-member', { member: 4 }],
    ['withdraw-copy', { copy: 1 }],
    ['remove-book', { book: 2 }],
  ]
  assert.deepEqual([statuses(...calls.map((args) => ['staff', ...args])), db.holds], [[409, 409, 200], []])
})

test('a refusal changes nothing', () => {
  const { db, call } = desk()
  const before = structuredClone(db)
  call('staff', 'edit-book', { book: 2, title: 'New', isbn: 'a' })
  call('reader', 'edit-member', { member: 3, name: 'New', role: 'admin' })
  assert.deepEqual(db, before)
})

test('WRITES', () => {
  const routes = ['borrow', 'close-member', 'list-books', 'remove-book', 'report-lost', 'return-copy']
  assert.deepEqual(
    routes.map((route) => lib.WRITES[route].join(' ')),
    ['holds loans', 'holds members', '', 'books holds', 'copies fines loans', 'fines loans'],
  )
  assert.equal(Object.keys(lib.WRITES).length, 21)
})

test('the trail', () => {
  const { db, statuses } = desk()
  statuses(['reader', 'list-books'], ['other', 'renew', { loan: 1 }], ['reader', 'renew', { loan: 1 }])
  assert.deepEqual(
    db.audit.map(({ route, user, date }) => [route, user, date]),
    [['renew', 3, '2025-05-08']],
  )
})

test('nothing is due on a Sunday', () => {
  const { db, call } = desk()
  call('staff', 'borrow', { member: 4, copy: 2 }, '2025-05-04')
  call('staff', 'transfer-loan', { member: 4, loan: 1 }, '2025-05-04')
  db.loans.push({ id: 3, copy: 3, member: 3, due: '2025-05-04', renewals: 0 })
  call('reader', 'renew', { loan: 3 }, '2025-05-03')
  assert.deepEqual(
    db.loans.map(({ due }) => due),
    ['2025-05-19', '2025-05-19', '2025-05-19'],
  )
})

test('children', () => {
  const { db, call, statuses, owes } = desk()
  db.members[2].child = true
  assert.deepEqual(
    statuses(
      ...[
        [3, 2],
        [3, 3],
        [4, 3],
      ].map(([member, copy]) => ['staff', 'borrow', { member, copy }]),
    ),
    [200, 409, 200],
  )
  assert.equal(call('staff', 'transfer-loan', { member: 3, loan: 3 }).status, 409)
  assert.equal(call('staff', 'list-overdue').body[0].fee, 0)
  call('staff', 'report-lost', { loan: 1 })
  assert.equal(owes(3), 1500)
})

test('volunteers', () => {
  const { call } = desk()
  const input = { member: 4, book: 1, copy: 2, loan: 1, isbn: 'c', title: 'New', name: 'New' }
  const status = (route) => call('volunteer', route, input).status
  for (const route of 'add-book edit-book remove-book withdraw-copy add-member close-member report-lost transfer-loan place-hold'.split(
    ' ',
  ))
    assert.equal(status(route), 403, route)
  assert.deepEqual(['borrow', 'renew', 'return-copy', 'list-overdue'].map(status), [200, 200, 200, 200])
})

test('merging members', () => {
  const { db, statuses } = desk()
  db.members.push({ id: 555, name: 'Twice', role: 'member' })
  db.books[0].addedBy =
    db.members[2].addedBy =
    db.copies[4].lostBy =
    db.loans[0].member =
    db.loans[0].transferredFrom =
      555
  db.holds.push({ id: 1, member: 555, book: 2 })
  db.fines.push({ id: 1, member: 555, amount: 555, waivedBy: 555 })
  assert.deepEqual(
    statuses(...['staff', 'admin'].map((who) => [who, 'merge-members', { from: 555, into: 4 }])),
    [403, 200],
  )
  assert.deepEqual(JSON.stringify({ ...db, audit: [] }).match(/\w+":555/g), ['amount":555'])
  assert.equal(db.loans[0].member, 4)
})

test('the kiosk', () => {
  const { db } = desk()
  db.loans.unshift({ id: 2, copy: 1, member: 4, due: '2025-04-01', renewals: 0, ended: '2025-04-01' })
  const kiosk = lib.createKiosk(lib.createApp(db), db)
  const frames = [
    '001|RENEW|M00003|C00001',
    '001|RENEW|M00003|C00001',
    '002|OUT|m00004|c00002 ',
    '001|IN|M00003|C00001',
  ]
  assert.deepEqual(
    frames.map((frame) => kiosk.receive(frame, '2025-05-08')),
    ['001|OK|2025-05-19', '001|OK|2025-05-19', '002|OK|2025-05-22', '001|OK|THANKS'],
  )
})

test('the status at the kiosk', () => {
  const { db } = desk()
  db.loans.push({ id: 2, copy: 2, member: 3, due: '2025-05-08', renewals: 0 })
  db.fines.push({ id: 1, member: 3, amount: 340 }, { id: 2, member: 3, amount: 20, waivedBy: 1 })
  assert.equal(lib.createKiosk(lib.createApp(db), db).receive('007|STATUS|M00003|', '2025-05-08'), '007|OK|2,1,3.40')
})

test('donations', () => {
  const { db } = desk()
  const csv = [
    'isbn,title,author,copies',
    '0-8044-2957-x,"Kim, ""abridged""",Kipling,2',
    '',
    'ISBN 978 0 8044 2957 3,Kim,"Kipling, Rudyard",',
    '9780804429574,Emma,Austen,1',
    '0804429571,Emma,Austen,1',
    ',Emma,Austen,1',
  ].join('\r\n')
  assert.deepEqual(lib.importDonations(lib.createApp(db), db, db.members[1], csv, '2025-05-08'), {
    books: 1,
    copies: 3,
    rejected: [5, 6, 7],
  })
  assert.deepEqual([db.books[2].isbn, db.books[2].title], ['9780804429573', 'Kim, "abridged"'])
})

test('bank statements', () => {
  const { db } = desk()
  for (const amount of [220, 460, 1560, 100, 100]) db.fines.push({ id: db.fines.length + 1, member: 3, amount })
  const lines = [
    'CR;2,20;Fine no. 1',
    'CR;4,60;library; fine#002',
    'CR;15,60;FINE3',
    'CR;1,00;FINE 4 AND FINE 5',
    'DR;1,00;FINE 4',
    'CR;1,20;FINE 5',
    'CR;2,20;FINE 1',
  ]
  const statement = ['id;date;side;amount;reference', ...lines.map((line, at) => `T${at};2025-05-07;${line}`)].join(
    '\n',
  )
  assert.deepEqual(lib.reconcile(lib.createApp(db), db, db.members[1], statement, '2025-05-08'), {
    paid: [1, 2, 3],
    unmatched: ['T3', 'T5', 'T6'],
  })
})

test('notices', () => {
  const { db } = desk()
  db.members[3].child = true
  const loans = [
    [3, '2025-05-03'],
    [3, '2025-05-03', '2025-05-02'],
    [3, '2025-04-26'],
    [4, '2025-04-12'],
    [4, '2025-05-06'],
  ]
  for (const [member, due, ended] of loans)
    db.loans.push({ id: db.loans.length + 1, copy: db.loans.length + 1, member, due, ended })
  assert.deepEqual(
    [lib.notices(db, '2025-05-04'), lib.notices(db, '2025-05-05')],
    [
      [],
      [
        { member: 3, kind: 'late', loans: [2, 4] },
        { member: 4, kind: 'soon', loans: [6] },
      ],
    ],
  )
})

test('the county return', () => {
  const { db } = desk()
  Object.assign(db.books[0], { isbn: '9780804429573', title: 'The Misérables’ long and winding tale' })
  db.copies[6].lostBy = 4
  db.copies[7].withdrawn = '2025-05-01'
  db.holds.push({ id: 1, member: 4, book: 1 })
  db.fines.push({ id: 1, member: 4, amount: 1500 }, { id: 2, member: 4, amount: 20, paid: '2025-05-01' })
  assert.equal(
    lib.countyReturn(db, '2025-05-08'),
    'HVL0708052025\r\nB9780804429573MISERABLES? LONG AND WIN006001001\r\nT0000100000600001500\r\n',
  )
})
