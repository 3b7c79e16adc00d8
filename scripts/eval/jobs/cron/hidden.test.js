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
  assert.deepEqual(month, [1, 10, 11, 12])
  assert.deepEqual(weekday, [0, 1, 5, 6])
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
  assert.deepEqual(hour, [1, 4, 22])
  assert.deepEqual(weekday, [0, 1, 5, 6])
})

const journal = (...lines) => lib.runsOf(lines.map((line) => `2025-06-09T${line}\n`).join(''))
const ends = (runs) => runs.map(({ outcome, seconds }) => `${outcome} ${seconds}`)

test('each host counts its own runs', () => {
  const starts = ['01:00:00Z a start run=1 job=x', '01:00:10Z b start run=1 job=y']
  const runs = journal(...starts, '01:00:30Z a end run=1 code=0', '01:01:00Z b end run=1 code=2')
  assert.deepEqual(ends(runs), ['ok 30', 'failed 50'])
})

test('a boot loses the runs of its host', () => {
  const runs = journal('01:00:00Z a start run=1 job=x', '01:00:10Z b start run=2 job=y', '01:00:30Z a boot')
  assert.deepEqual(ends(runs), ['lost null', 'running null'])
})

test('times with an offset', () => {
  assert.deepEqual(journal('03:00:00+02:00 a start run=1 job=x')[0].started, at('2025-06-09T01:00'))
})

test('summaries', () => {
  const run = (job, outcome, seconds = null) => ({ host: 'a', job, started: minute(0), outcome, seconds })
  const good = [100, 9, 20, 30].map((seconds) => run('b', 'ok', seconds))
  assert.deepEqual(lib.summarize([...good, run('b', 'failed', 1), run('a', 'lost'), run('c', 'running')]), [
    { job: 'a', runs: 1, failures: 1, median: null, p95: null },
    { job: 'b', runs: 5, failures: 1, median: 20, p95: 100 },
  ])
})

test('eighteen months of backups are kept', () => {
  const names = Array.from(
    { length: 20 },
    (_, month) => `a-${new Date(Date.UTC(2023, month)).toISOString().slice(0, 10)}.tar`,
  )
  assert.deepEqual(lib.expired(names), names.slice(0, 2))
})

test('only whole backups count', () => {
  const names = [2, 3, 4, 5, 6, 7, 8].map((day) => `a-2025-06-0${day}.tar`)
  const others = ['a-2025-06-01.tar.part', 'a-2025-06-09.tar.part', 'a-2025-06-02.tar.sha256']
  assert.deepEqual(lib.expired([...names, ...others]), [others[0]])
})

const answers = (alerts, job, results, hour, step = 60) =>
  Array.from(results, (sign, n) => alerts.record(job, sign === '+', minute(hour * 60 + n * step)) ?? '.').join(' ')

test('quiet hours put a page off', () => {
  const alerts = new lib.Alerts({ critical: ['billing'] })
  assert.equal(answers(alerts, 'mail', '---------', 2), '. . . . page . . . page')
  assert.equal(answers(alerts, 'feed', '---+', 20), '. . . .')
  assert.equal(answers(alerts, 'billing', '---+', 21), '. . page resolve')
})

test('a new outage pages anew', () => {
  assert.equal(answers(new lib.Alerts(), 'mail', '---+---', 10, 1), '. . page resolve . . page')
})

test('the crontab of the old scheduler', () => {
  const env = { TO: 'a b', IN: 'c' }
  assert.deepEqual(lib.parseCrontab(`TO = "a b"\nIN='c'\n# d \\\n@midnight e \\\n   f\n@annually g\n`), [
    { expression: '@midnight', command: 'e f', env },
    { expression: '@annually', command: 'g', env },
  ])
  assert.throws(() => lib.parseCrontab('@daily a \\\n b\n61 * * * * c \\\n d'), { message: /^line 3:/ })
})

test('metrics', () => {
  const text = lib.metrics([
    { job: 'a"', runs: 1, failures: 1, median: null, p95: null },
    { job: 'b', runs: 2, failures: 0, median: 0, p95: 4 },
  ])
  assert.deepEqual(text.split('\n'), [
    '# TYPE cron_runs_total counter',
    'cron_runs_total{job="a\\""} 1',
    'cron_runs_total{job="b"} 2',
    '# TYPE cron_failures_total counter',
    'cron_failures_total{job="a\\""} 1',
    'cron_failures_total{job="b"} 0',
    '# TYPE cron_seconds gauge',
    'cron_seconds{job="b",quantile="0.5"} 0',
    'cron_seconds{job="b",quantile="0.95"} 4',
    '',
  ])
})
