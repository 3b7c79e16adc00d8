import { parse } from './parse.js'

const MINUTE = 60_000

function fits(fields, date) {
  return (
    fields.minute.includes(date.getUTCMinutes()) &&
    fields.hour.includes(date.getUTCHours()) &&
    fields.month.includes(date.getUTCMonth() + 1) &&
    fields.day.includes(date.getUTCDate()) &&
    fields.weekday.includes(date.getUTCDay())
  )
}

export const matches = (expression, date) => fits(parse(expression), date)

// The first matching minute strictly after a date.
export function next(expression, after) {
  const fields = parse(expression)
  const first = Math.floor(after.getTime() / MINUTE) + 1
  for (let minute = first; minute < first + 366 * 24 * 60; minute++) {
    const date = new Date(minute * MINUTE)
    if (fits(fields, date)) return date
  }
  throw new Error('no match within a year')
}
