import assert from 'node:assert/strict'
import { test } from 'node:test'
import { next, Runner } from '../src/index.js'

test('next finds the following morning', () => {
  assert.deepEqual(next('30 2 * * *', new Date('2025-06-02T02:30Z')), new Date('2025-06-03T02:30Z'))
})

test('a tick runs only what is due', async () => {
  const ran = []
  const runner = new Runner()
  runner.add('early', '0 6 * * *', () => ran.push('early'))
  runner.add('late', '0 18 * * *', () => ran.push('late'))
  await runner.tick(new Date('2025-06-02T06:00Z'))
  assert.deepEqual(ran, ['early'])
})
