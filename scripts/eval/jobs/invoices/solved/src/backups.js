// Decides which copy of the books to make, which to delete and which to restore from. See docs/backups.md.

import { daysBetween } from './dates.js'
import { sum } from './totals.js'

const KEEP = { days: 7, weeks: 4, months: 12 }
const NAME = /^books-(\d{4}-\d\d-\d\d)\.(full|diff)(\.part)?$/

// Our files among the names, oldest first.
function filesOf(names) {
  const files = names.flatMap((name) => {
    const [, date, kind, part] = NAME.exec(name) ?? []
    return date ? [{ name, date, full: kind === 'full', cutOff: Boolean(part) }] : []
  })
  return files.toSorted((a, b) => a.date.localeCompare(b.date))
}

const copiesOf = (names) => filesOf(names).filter(({ cutOff }) => !cutOff)

const isSunday = (date) => new Date(`${date}T00:00:00Z`).getUTCDay() === 0

// The name for tonight's copy.
export function nextBackup(names, today) {
  const copies = copiesOf(names)
  if (copies.some(({ date }) => date >= today)) throw new Error(`There is already a copy for ${today} or later`)
  const base = copies.findLast(({ full }) => full)
  const full = !base || isSunday(today) || daysBetween(base.date, today) > 7
  return `books-${today}.${full ? 'full' : 'diff'}`
}

// One copy for each month or year, by how many characters of the date name the period.
function onePerPeriod(copies, length) {
  const periods = new Map()
  for (const copy of copies.toReversed()) periods.set(copy.date.slice(0, length), copy)
  return [...periods.values()].toReversed()
}

function wanted(copies) {
  const fulls = copies.filter(({ full }) => full)
  return [
    ...copies.slice(-KEEP.days),
    ...fulls.slice(-KEEP.weeks),
    ...onePerPeriod(fulls, 7).slice(-KEEP.months),
    ...onePerPeriod(fulls, 4),
  ]
}

export function prune(names) {
  const files = filesOf(names)
  const copies = files.filter(({ cutOff }) => !cutOff)
  const kept = new Set(wanted(copies).flatMap((copy) => [copy, ...chainOf(copies.slice(0, copies.indexOf(copy) + 1))]))
  const goes = (file) => (file.cutOff ? copies.some(({ date }) => date > file.date) : !kept.has(file))
  return files
    .filter(goes)
    .map(({ name }) => name)
    .toSorted()
}

// The copies that lead up to the last of these, from the full one on.
function chainOf(copies) {
  const start = copies.findLastIndex(({ full }) => full)
  return start === -1 ? [] : copies.slice(start)
}

export function restorePlan(names, date) {
  const copies = copiesOf(names).filter((copy) => copy.date <= date)
  if (copies.length === 0) throw new Error(`No copy is as old as ${date}`)
  const chain = chainOf(copies)
  if (chain.length === 0) throw new Error(`No full copy to start from for ${date}`)
  return chain.map(({ name }) => name)
}

// What the office should be told in the morning. `sizes` has the bytes of each file on the disk.
export function backupWarnings(sizes, capacity, today) {
  const names = Object.keys(sizes)
  const copies = copiesOf(names)
  if (copies.length === 0) return ['There is no backup at all']
  const warnings = []
  const age = daysBetween(copies.at(-1).date, today)
  if (age > 2) warnings.push(`The newest copy is ${age} days old`)
  const last = filesOf(names).at(-1)
  if (last.cutOff) warnings.push(`${last.name} was cut off`)
  const [before, latest] = copies.filter(({ full }) => full).slice(-2)
  if (latest && sizes[latest.name] < sizes[before.name]) warnings.push(`${latest.name} is smaller than the one before`)
  const used = Math.floor((sum(Object.values(sizes)) * 100) / capacity)
  if (used >= 90) warnings.push(`The disk is ${used}% full`)
  return warnings
}
