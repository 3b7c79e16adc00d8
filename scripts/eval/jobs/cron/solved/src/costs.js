// What each team pays for its jobs. See docs/costs.md.

const CENTS_A_MINUTE = { small: 2, medium: 5, large: 12 }
const LEAST_SECONDS = 60
const COLUMNS = ['id', 'started', 'job', 'team', 'size', 'seconds', 'note']

function rowsOf(text) {
  const rows = [[]]
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|$)/g)) {
    rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'))
    if (end !== ',') rows.push([])
  }
  return rows.filter((cells) => cells.length > 1)
}

function recordsOf(text) {
  const [header = [], ...rows] = rowsOf(text)
  const absent = COLUMNS.filter((column) => !header.includes(column))
  if (absent.length > 0) throw new Error(`the header lacks ${absent.join(', ')}`)
  return rows
    .filter((cells) => cells.length === header.length)
    .map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])))
}

function runOf({ id, started, job, team, size, seconds, note }) {
  if (!Object.hasOwn(CENTS_A_MINUTE, size)) throw new Error(`run ${id}: unknown size "${size}"`)
  if (!/^\d+$/.test(seconds)) throw new Error(`run ${id}: "${seconds}" is no number of seconds`)
  if (Number.isNaN(Date.parse(started))) throw new Error(`run ${id}: "${started}" is no time`)
  return { id, started, job, team: team.trim().toLowerCase() || 'ops', size, seconds: Number(seconds), note }
}

export function parseUsage(text) {
  return [...new Map(recordsOf(text).map((record) => [record.id, record])).values()].map(runOf)
}

function runsIn(runs, month) {
  if (!/^\d{4}-\d\d$/.test(month)) throw new Error(`"${month}" is no month`)
  return runs.filter(({ started, seconds }) => seconds > 0 && new Date(started).toISOString().startsWith(month))
}

function centsOf(runs) {
  let sixtieths = 0
  for (const { size, seconds } of runs) sixtieths += Math.max(seconds, LEAST_SECONDS) * CENTS_A_MINUTE[size]
  return Math.round(sixtieths / 60)
}

export function billOf(runs, month) {
  const teams = Map.groupBy(runsIn(runs, month), ({ team }) => team)
  return [...teams]
    .map(([team, own]) => ({ team, runs: own.length, cents: centsOf(own) }))
    .toSorted((a, b) => a.team.localeCompare(b.team))
}

export function dearestJobs(runs, month, count = 5) {
  const jobs = Map.groupBy(runsIn(runs, month), ({ job }) => job)
  return [...jobs]
    .map(([job, own]) => ({ job, cents: centsOf(own) }))
    .toSorted((a, b) => b.cents - a.cents || a.job.localeCompare(b.job))
    .slice(0, count)
}

const euros = (cents) => `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`

export function formatBill(bill) {
  const sum = (key) => bill.reduce((total, line) => total + line[key], 0)
  const rows = [
    ['Team', 'Runs', 'EUR'],
    ...bill.map(({ team, runs, cents }) => [team, String(runs), euros(cents)]),
    ['Total', String(sum('runs')), euros(sum('cents'))],
  ]
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))
  return rows.map((row) => `${row.map(pad).join('  ')}\n`).join('')
}
