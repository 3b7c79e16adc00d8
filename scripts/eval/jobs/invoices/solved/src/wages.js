// Gross pay by the wage agreement in docs/wages.md.

import { addDays } from './dates.js'
import { formatMoney, round } from './money.js'
import { sum } from './totals.js'

const GRADES = { apprentice: 900, journeyman: 2100, master: 2700 }
const LOYALTY = [
  { years: 10, extra: 120 },
  { years: 5, extra: 60 },
]
const DAY = 24 * 60
const FULL_WEEK = 38 * 60
const PREMIUMS = { overtime: 25, night: 20, sunday: 50, holiday: 100 }
const TRAVEL = { near: 30, far: 20, limit: 50 }
const FIXED_HOLIDAYS = ['01-01', '05-01', '10-03', '10-31', '12-25', '12-26']
const DAYS_FROM_EASTER = [-2, 1, 39, 50]

// Gauss's rule, which holds in this form until 2099.
function easter(year) {
  const moon = (19 * (year % 19) + 24) % 30
  const sunday = (2 * (year % 4) + 4 * (year % 7) + 6 * moon + 5) % 7
  const weekEarly = sunday === 6 && (moon === 29 || (moon === 28 && year % 19 > 10))
  return addDays(`${year}-03-22`, moon + sunday - (weekEarly ? 7 : 0))
}

function isHoliday(date) {
  if (FIXED_HOLIDAYS.includes(date.slice(5))) return true
  const sunday = easter(Number(date.slice(0, 4)))
  return DAYS_FROM_EASTER.some((days) => addDays(sunday, days) === date)
}

const weekday = (date) => new Date(`${date}T00:00:00Z`).getUTCDay()

const weekOf = (date) => addDays(date, -((weekday(date) + 6) % 7))

const yearsServed = (since, date) =>
  Number(date.slice(0, 4)) - Number(since.slice(0, 4)) - (date.slice(5) < since.slice(5) ? 1 : 0)

function hourlyWage({ grade, since }, date) {
  if (!Object.hasOwn(GRADES, grade)) throw new Error(`Unknown grade: ${grade}`)
  const served = yearsServed(since, date)
  return GRADES[grade] + (LOYALTY.find(({ years }) => served >= years)?.extra ?? 0)
}

function clock(time) {
  const match = /^([01]\d|2[0-3]):([0-5]\d)$/.exec(time)
  if (!match) throw new Error(`Not a time: ${time}`)
  return Number(match[1]) * 60 + Number(match[2])
}

// Each minute of a shift, with its day and its time of day.
function minutesOf({ date, from, to }) {
  const start = clock(from)
  const length = (clock(to) - start + DAY) % DAY
  return Array.from({ length }, (_, index) => ({
    date: start + index < DAY ? date : addDays(date, 1),
    time: (start + index) % DAY,
  }))
}

function unsocialPremium({ date, time }) {
  const earned = [0]
  if (time >= 22 * 60 || time < 6 * 60) earned.push(PREMIUMS.night)
  if (weekday(date) === 0) earned.push(PREMIUMS.sunday)
  if (isHoliday(date)) earned.push(PREMIUMS.holiday)
  return Math.max(...earned)
}

function travelPay(shifts) {
  const days = [...Map.groupBy(shifts, ({ date }) => date).values()]
  const distances = days.map((day) => sum(day.map(({ km = 0 }) => km)))
  const { near, far, limit } = TRAVEL
  return sum(distances.map((km) => Math.min(km, limit) * near + Math.max(km - limit, 0) * far))
}

const byStart = (a, b) => a.date.localeCompare(b.date) || clock(a.from) - clock(b.from)

export function payslip(worker, shifts) {
  const weeks = new Map()
  // Hourly wage times percent for each minute, so that all stays whole until the end.
  const earned = { base: 0, overtime: 0, unsocial: 0 }
  for (const shift of shifts.toSorted(byStart)) {
    const wage = hourlyWage(worker, shift.date)
    const week = weekOf(shift.date)
    for (const minute of minutesOf(shift)) {
      weeks.set(week, (weeks.get(week) ?? 0) + 1)
      earned.base += wage * 100
      earned.unsocial += wage * unsocialPremium(minute)
      if (weeks.get(week) > FULL_WEEK) earned.overtime += wage * PREMIUMS.overtime
    }
  }
  const amounts = {
    base: round(earned.base / 6000),
    overtime: round(earned.overtime / 6000),
    unsocial: round(earned.unsocial / 6000),
    travel: round(travelPay(shifts)),
  }
  return { minutes: sum([...weeks.values()]), ...amounts, gross: sum(Object.values(amounts)) }
}

const LABELS = { base: 'Wage', overtime: 'Overtime', unsocial: 'Nights, Sundays, holidays', travel: 'Travel' }

const slipRow = (label, cents) => label.padEnd(28) + formatMoney(cents).padStart(12)

export function renderPayslip(worker, shifts) {
  const slip = payslip(worker, shifts)
  const time = `${Math.floor(slip.minutes / 60)} h ${slip.minutes % 60} min`
  const shown = Object.entries(LABELS).filter(([key]) => slip[key] !== 0)
  return [
    `${worker.name}, ${worker.grade}`,
    `${shifts.length} shifts, ${time}`,
    '-'.repeat(40),
    ...shown.map(([key, label]) => slipRow(label, slip[key])),
    '-'.repeat(40),
    slipRow('Gross', slip.gross),
  ].join('\n')
}
