/** The day on which an order arrives. Both days are written as 2025-03-31. */
export function arrival(day) {
  const date = new Date(day)
  for (let left = 3; left > 0;) {
    date.setUTCDate(date.getUTCDate() + 1)
    if (date.getUTCDay() !== 0) left -= 1
  }
  return date.toISOString().slice(0, 10)
}
