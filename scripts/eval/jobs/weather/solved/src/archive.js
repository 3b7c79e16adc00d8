export function readArchive(text) {
  const days = new Map()
  let fahrenheit = false
  const celsius = (cell) => {
    const value = parseFloat(cell.replace(',', '.'))
    if (Number.isNaN(value) || value === -99.9) return null
    return fahrenheit ? Math.round((value - 32) / 0.18) / 10 : value
  }
  for (const line of text.split('\n')) {
    if (line.startsWith('Date;')) fahrenheit = line.includes('°F')
    if (!/^\d\d\//.test(line)) continue
    const [day, min, , max] = line.split(';')
    const date = day.split('/').reverse().join('-')
    days.set(date, { date, min: celsius(min), max: celsius(max) })
  }
  return [...days.values()]
}
