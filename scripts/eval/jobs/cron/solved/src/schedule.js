import { parse } from './parse.js'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

function fitsDay(fields, date) {
  const day = fields.lastDay ? new Date(+date + DAY).getUTCDate() === 1 : fields.day.includes(date.getUTCDate())
  const weekday = fields.weekday.includes(date.getUTCDay())
  return fields.month.includes(date.getUTCMonth() + 1) && (fields.eitherDay ? day || weekday : day && weekday)
}

export function matches(expression, date) {
  const fields = parse(expression)
  return (
    fitsDay(fields, date) && fields.hour.includes(date.getUTCHours()) && fields.minute.includes(date.getUTCMinutes())
  )
}

function search(expression, from, direction) {
  const fields = parse(expression)
  const times = fields.hour.flatMap((hour) => fields.minute.map((minute) => (hour * 60 + minute) * MINUTE))
  if (direction < 0) times.reverse()
  for (let days = 0; days <= 8 * 366; days++) {
    const midnight = (Math.floor(from / DAY) + days * direction) * DAY
    if (!fitsDay(fields, new Date(midnight))) continue
    const time = times.find((offset) => (midnight + offset - from) * direction > 0)
    if (time !== undefined) return new Date(midnight + time)
  }
  return null
}

export const next = (expression, after) => search(expression, after, 1)
export const previous = (expression, before) => search(expression, before, -1)

export function missed(expression, since, until, limit = 100) {
  const dates = []
  for (
    let date = previous(expression, +until + 1);
    date && date > since && dates.length < limit;
    date = previous(expression, date)
  )
    dates.unshift(date)
  return dates
}
