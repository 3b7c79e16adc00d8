import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createApp, createDb } from '../src/index.js'

test('a new member borrows a new book', () => {
  const app = createApp(createDb())
  const call = (route, input) => app.call(route, { id: 99, role: 'staff' }, input, '2025-05-05').body
  const book = call('add-book', { isbn: '1', title: 'Emma' })
  const [copy, member] = [call('add-copy', { book: book.id }), call('add-member', { name: 'Reader' })]
  assert.equal(call('borrow', { copy: copy.id, member: member.id }).due, '2025-05-19')
})
