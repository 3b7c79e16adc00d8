const DAY = 86_400_000

export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10)

export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY
