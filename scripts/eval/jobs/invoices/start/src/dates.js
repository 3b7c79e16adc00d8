const DAY = 24 * 60 * 60 * 1000

function timeOf(date) {
  const time = Date.parse(`${date}T00:00:00Z`)
  if (Number.isNaN(time)) throw new Error(`Not a date: ${date}`)
  return time
}

export const addDays = (date, days) => new Date(timeOf(date) + days * DAY).toISOString().slice(0, 10)

export const daysBetween = (from, to) => (timeOf(to) - timeOf(from)) / DAY
