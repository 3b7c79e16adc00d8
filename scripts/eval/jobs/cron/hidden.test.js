import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate as settle } from 'node:timers/promises'
import * as lib from './src/index.js'

const at = (text) => new Date(`${text}Z`)
const minute = (count) => new Date(Date.UTC(2025, 5, 2, 0, count))

function runnerOf(action) {
  const runner = new lib.Runner()
  runner.add('job', '* * * * *', action)
  return runner
}

test('ranges and steps', () => {
  assert.deepEqual(lib.parse('5/20,10-40/10,20 * * * *').minute, [5, 10, 20, 25, 30, 40, 45])
  assert.deepEqual(lib.parse('* * */10 * *').day, [1, 11, 21, 31])
})

test('names', () => {
  const { month, weekday } = lib.parse('0 0 * Jan,OCT-dec 5-7,mon')
  assert.deepEqual(
    [month, weekday],
    [
      [1, 10, 11, 12],
      [0, 1, 5, 6],
    ],
  )
})

test('errors name the field', () => {
  const bad = {
    hour: '0 24 * * *',
    minute: '*/0 * * * *',
    day: '0 0 1,,2 * *',
    month: '0 0 * mon *',
    weekday: '0 0 * * 8',
  }
  for (const [key, expression] of Object.entries(bad))
    assert.throws(() => lib.parse(expression), { message: new RegExp(`^${key}:`) })
})

test('macros', () => {
  const found = ['@hourly', '@daily', '@weekly', '@monthly', '@yearly'].map((macro) =>
    lib.next(macro, at('2025-06-03T10:10')),
  )
  assert.deepEqual(
    found,
    ['2025-06-03T11:00', '2025-06-04T00:00', '2025-06-08T00:00', '2025-07-01T00:00', '2026-01-01T00:00'].map(at),
  )
})

test('either day field may match', () => {
  const found = ['06', '10', '11'].map((day) => lib.matches('0 0 10 * 5', at(`2025-06-${day}T00:00`)))
  assert.deepEqual(found, [true, true, false])
})

test('the last day of the month', () => {
  assert.deepEqual(lib.next('0 12 L * *', at('2028-02-01T00:00')), at('2028-02-29T12:00'))
})

test('rare and impossible dates', () => {
  assert.deepEqual(lib.next('0 0 29 2 *', at('2025-01-01T00:00')), at('2028-02-29T00:00'))
  assert.equal(lib.next('0 0 30 2 *', at('2025-01-01T00:00')), null)
})

test('crontabs', () => {
  assert.deepEqual(lib.parseCrontab('# jobs\r\n@daily a  b\r\n\r\nTO=ops\r\n0  6 * * *\tc x=1\r\n'), [
    { expression: '@daily', command: 'a  b', env: {} },
    { expression: '0 6 * * *', command: 'c x=1', env: { TO: 'ops' } },
  ])
  assert.throws(() => lib.parseCrontab('\n\n61 * * * * a'), { message: /^line 3:/ })
})

test('a job runs again after it has failed', async () => {
  let attempts = 0
  const runner = runnerOf(() => assert.fail(`attempt ${++attempts}`))
  for (const count of [0, 1]) await runner.tick(minute(count))
  assert.equal(attempts, 6)
})

test('two ticks at once start one run', async () => {
  let runs = 0
  const runner = runnerOf(() => settle(runs++))
  await Promise.all([runner.tick(minute(0)), runner.tick(minute(0))])
  assert.equal(runs, 1)
})

test('a lock lapses, and only its holder releases it', async () => {
  const ends = []
  const runner = runnerOf(() => new Promise((resolve) => ends.push(resolve)))
  const runsAfter = (count) => settle(runner.tick(minute(count)) && 0).then(() => ends.length)
  assert.deepEqual([await runsAfter(0), await runsAfter(59), await runsAfter(61)], [1, 1, 2])
  await settle(ends[0]())
  assert.equal(await runsAfter(62), 2)
})

test('status', async () => {
  let broken = false
  const runner = runnerOf(() => assert.ok(!broken))
  await runner.tick(minute(0))
  broken = true
  for (const count of [1, 2]) await runner.tick(minute(count))
  assert.deepEqual(await runner.status(), [{ name: 'job', failures: 2, lastSuccess: minute(0) }])
})

test('previous', () => {
  assert.deepEqual(lib.previous('30 2 * * *', at('2025-06-02T02:30')), at('2025-06-01T02:30'))
  assert.deepEqual(lib.previous('30 2 * * *', at('2025-06-02T02:30:01')), at('2025-06-02T02:30'))
})

test('missed runs', () => {
  assert.deepEqual(lib.missed('*/10 * * * *', minute(0), minute(30)), [10, 20, 30].map(minute))
  assert.deepEqual(lib.missed('*/10 * * * *', minute(0), minute(35), 2), [20, 30].map(minute))
})

test('ranges wrap around', () => {
  const { hour, weekday } = lib.parse('0 22-4/3 * * fri-mon')
  assert.deepEqual(
    [hour, weekday],
    [
      [1, 4, 22],
      [0, 1, 5, 6],
    ],
  )
})
