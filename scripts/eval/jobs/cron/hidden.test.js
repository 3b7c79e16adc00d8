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

const pipeline = (steps) =>
  lib.parsePipeline(
    Object.entries(steps)
      .map(([name, lines]) => [`step ${name}`, 'run true', ...lines].join('\n  '))
      .join('\n\n'),
  )

test('a step needs all that it names', () => {
  const steps = pipeline({ a: [], b: [], c: [], d: ['needs b, a', 'needs c, b'] })
  assert.deepEqual(steps[3].needs, ['b', 'a', 'c'])
})

test('a skipped step holds others back', async () => {
  const steps = pipeline({ a: [], b: ['needs a', 'optional'], c: ['needs b'], d: ['needs c', 'always'] })
  const outcomes = await lib.runPipeline(steps, async ({ name }) => assert.notEqual(name, 'a'))
  assert.deepEqual({ ...outcomes }, { a: 'failed', b: 'skipped', c: 'skipped', d: 'ok' })
})

test('steps in a circle', () => {
  assert.throws(
    () => lib.orderOf(pipeline({ outer: ['needs left'], left: ['needs right'], right: ['needs left'] })),
    ({ message }) => /^circle:(?=.*left)(?=.*right)(?!.*outer)/s.test(message),
  )
})

test('the last Monday of a month', () => {
  const days = new lib.BankDays('[a]\nlast mon of 05 | Spring\n')
  assert.deepEqual([days.holidays('a', 2023), days.holidays('a', 2024)], [['2023-05-29'], ['2024-05-27']])
})

test('holidays come down through every region', () => {
  const days = new lib.BankDays('[a]\n05-01 | A\n[b] extends a\n10-03 | B\n[c] extends b\n01-06 | C\n')
  assert.deepEqual(days.holidays('c', 2025), ['2025-01-06', '2025-05-01', '2025-10-03'])
})

test('each substitute takes a day of its own', () => {
  const days = new lib.BankDays('[a]\n12-25 | A | substitute\n12-26 | B | substitute\n')
  const found = [2021, 2022, 2025].map((year) =>
    days
      .holidays('a', year)
      .map((day) => day.slice(8))
      .join(' '),
  )
  assert.deepEqual(found, ['25 26 27 28', '25 26 27', '25 26'])
})

test('bank days across New Year', () => {
  assert.equal(new lib.BankDays('[a]\n01-01 | A\n').add('a', '2024-12-30', 2), '2025-01-02')
})

const usage = (...rows) => lib.parseUsage(['id,started,job,team,size,seconds,note', ...rows, ''].join('\n'))

test('quoted values in the usage file', () => {
  const runs = usage('1,2025-05-02T10:00:00Z,a,ops,small,60,"one, ""two""\nthree"')
  assert.deepEqual(
    runs.map(({ note }) => note),
    ['one, "two"\nthree'],
  )
})

test('corrected runs and teams typed by hand', () => {
  const runs = usage(
    '1,2025-05-02T10:00:00Z,a,data,small,600,',
    '2,2025-05-02T11:00:00Z,a, Data ,small,60,',
    '1,2025-05-02T10:00:00Z,a,data,small,120,',
  )
  assert.deepEqual(lib.billOf(runs, '2025-05'), [{ team: 'data', runs: 2, cents: 6 }])
})

test('a bill is by the second and the month in UTC', () => {
  const runs = usage(
    '1,2025-05-01T01:00:00+02:00,a,ops,large,600,',
    '2,2025-06-01T01:00:00+02:00,a,ops,small,70,',
    '3,2025-05-09T01:00:00Z,a,ops,small,70,',
    '4,2025-05-09T02:00:00Z,a,ops,medium,10,',
    '5,2025-05-09T03:00:00Z,a,ops,large,0,',
  )
  assert.deepEqual(lib.billOf(runs, '2025-05'), [{ team: 'ops', runs: 3, cents: 10 }])
  assert.deepEqual(lib.dearestJobs(runs, '2025-05', 1), [{ job: 'a', cents: 10 }])
})

const feed = (...jobs) => lib.calendarFeed(jobs, minute(0), minute(60))

test('the calendar feed', () => {
  const job = { name: 'a, b', expression: '0 * * * *', minutes: 75, description: 'c;\r\nd\\', teams: ['e,f', 'g'] }
  assert.deepEqual(feed(job).split('\r\n'), [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//ops//cron//EN',
    'BEGIN:VEVENT',
    'UID:a-b-20250602T000000Z@cron.example.com',
    'DTSTAMP:20250602T000000Z',
    'DTSTART:20250602T000000Z',
    'DURATION:PT1H15M',
    'SUMMARY:a\\, b',
    'DESCRIPTION:c\\;\\nd\\\\',
    'CATEGORIES:e\\,f,g',
    'END:VEVENT',
    'END:VCALENDAR',
    '',
  ])
})

test('events come in order of their start', () => {
  const text = feed(
    { name: 'b', expression: '10,30 * * * *', minutes: 120 },
    { name: 'a', expression: '10 * * * *', minutes: 5 },
  )
  assert.deepEqual(text.match(/(?<=^(SUMMARY|DURATION):).+/gm), ['PT2H', 'b', 'PT5M', 'a', 'PT2H', 'b'])
  assert.doesNotMatch(text, /DESCRIPTION|CATEGORIES/)
})

test('long lines are folded', () => {
  const description = `${'ü🙂'.repeat(40)}${'x'.repeat(160)}`
  const text = feed({ name: 'a', expression: '0 * * * *', minutes: 1, description })
  assert.ok(text.split('\r\n').every((line) => Buffer.byteLength(line) <= 75 && line.isWellFormed()))
  assert.ok(text.replaceAll('\r\n ', '').includes(`DESCRIPTION:${description}\r\n`))
})

// Adds messages such as "a1", for partner "a". `sentAt` flushes at each of some seconds, and gives what was sent in each.
function outboxOf(bodies, answer) {
  const sent = []
  const send = async (partner, body) => {
    sent.push(body)
    return answer(body)
  }
  const outbox = new lib.Outbox({ send })
  for (const body of bodies) outbox.add(body[0], body)
  async function sentAt(...seconds) {
    const found = []
    for (const second of seconds) {
      await outbox.flush(new Date(minute(0).getTime() + second * 1000))
      found.push(sent.splice(0).join(' '))
    }
    return found
  }
  return { outbox, sent, sentAt }
}

test('which answers end a message', async () => {
  const { outbox, sentAt } = outboxOf(['a202', 'b422', 'c408', 'd500'], (body) => ({ status: Number(body.slice(1)) }))
  await sentAt(0)
  const bodies = (messages) => new Set(messages.map(({ body }) => body))
  assert.deepEqual([bodies(outbox.dead()), bodies(outbox.pending())], [new Set(['b422']), new Set(['c408', 'd500'])])
})

test('Retry-After is obeyed', async () => {
  const waits = { 1200: 1200, 5: 30, 'Mon, 02 Jun 2025 00:02:00 GMT': 120, soon: 30 }
  for (const [retryAfter, wait] of Object.entries(waits)) {
    const { sentAt } = outboxOf(['a1'], () => ({ status: 429, retryAfter }))
    assert.deepEqual(await sentAt(0, wait - 1, wait + 1), ['a1', '', 'a1'])
  }
})

test('later messages wait behind one that failed', async () => {
  let status = 503
  const { outbox, sentAt } = outboxOf(['a1', 'a2'], (body) => ({ status: body === 'b1' ? 200 : status }))
  assert.deepEqual(await sentAt(0), ['a1'])
  status = 200
  outbox.add('b', 'b1')
  assert.deepEqual(await sentAt(10, 31), ['b1', 'a1 a2'])
})

test('two flushes at once send a message once', async () => {
  const { outbox, sent } = outboxOf(['a1', 'a2'], () => settle({ status: 200 }))
  await Promise.all([outbox.flush(minute(0)), outbox.flush(minute(0))])
  assert.deepEqual(sent, ['a1', 'a2'])
})

const taken = (queue, count) => Array.from({ length: count }, () => queue.take() ?? '.').join('')

test('equal tasks start in the order that they came', () => {
  const queue = new lib.Queue({ slots: 9 })
  for (const id of 'abcdefg') queue.push({ id })
  queue.cancel('c')
  assert.equal(taken(queue, 7), 'abdefg.')
})

test('a full group holds up only its own tasks', () => {
  const queue = new lib.Queue({ slots: 3, limits: { db: 1 } })
  for (const id of 'abc') queue.push({ id, priority: 1, group: 'db' })
  queue.push({ id: 'd' })
  assert.equal(taken(queue, 3), 'ad.')
  queue.finish('a')
  assert.equal(taken(queue, 2), 'b.')
})

test('a promoted task moves', () => {
  const queue = new lib.Queue({ slots: 9 })
  for (const [index, id] of ['a', 'b', 'c', 'd'].entries()) queue.push({ id, priority: index + 2 })
  queue.promote('d', 1)
  queue.promote('a', 4)
  assert.equal(taken(queue, 4), 'dbac')
})

const setting = (line) => lib.parseSettings(`[job a]\n${line}\n`).a

test('lengths of time and amounts of memory', () => {
  assert.deepEqual(
    ['1h30m', '1d 12h'].map((text) => setting(`timeout = ${text}`).timeout),
    [5400, 129_600],
  )
  assert.deepEqual(
    ['1.5G', '0.1G'].map((text) => setting(`memory = ${text}`).memory),
    [1536, 103],
  )
  assert.throws(() => setting('timeout = 1.5h'), { message: /^line 2:/ })
})

test('no and 0 are values', () => {
  assert.deepEqual([setting('enabled = No').enabled, setting('retries = 0').retries], [false, 0])
})

test('comments and quotes in settings', () => {
  assert.equal(setting('channel = "a #b" # c').channel, 'a #b')
})

test('profiles use profiles, and sections add up', () => {
  const text = '[job a]\nuse = b\n[profile b]\nuse = c\n[profile c]\nmemory = 2G\n[job a]\nretries = 5\n'
  assert.deepEqual(
    { ...lib.parseSettings(text).a },
    { timeout: 3600, memory: 2048, retries: 5, enabled: true, channel: '#ops' },
  )
  assert.throws(() => lib.parseSettings('[job a]\nuse = b\n[profile b]\nuse = c\n[profile c]\nuse = b\n'))
})
