function minutesOf(time) {
  const [hours, minutes = 0] = time.split(/[:.]/).map(Number)
  return hours * 60 + minutes
}

const breakOf = (text) => (Number.parseFloat(text) || 0) * (text.endsWith('h') ? 60 : 1)

export function labour(text) {
  const sums = {}
  for (const row of text.trim().split('\n').slice(1)) {
    const [date, , customer, from, to, pause, ...work] = row.split(';')
    if (/warranty/i.test(work.join(';'))) continue
    const quarters = Math.ceil((((minutesOf(to) - minutesOf(from) + 1440) % 1440) - breakOf(pause)) / 15)
    const weekend = [0, 6].includes(new Date(date).getUTCDay())
    sums[customer] = (sums[customer] ?? 0) + quarters * (weekend ? 1750 : 1400)
  }
  return sums
}
