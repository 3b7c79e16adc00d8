import assert from 'node:assert/strict'
import { test } from 'node:test'
import { decode } from '../src/index.js'

test('a frame gives a reading in everyday units', () => {
  const { station, temperature, volts } = decode('$WX,A2,2025-04-20T06:00Z,-15,88,12,270,104,3710*62')
  assert.deepEqual([station, temperature, volts], ['A2', -1.5, 3.71])
})
