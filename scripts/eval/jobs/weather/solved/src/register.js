import { station } from './stations.js'

const POINTS = 'NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW N'.split(' ')

const digits = (value, width) => (value === null ? '/'.repeat(width) : String(value).padStart(width, '0'))
const signed = (value) => (value === null ? '////' : (value < 0 ? '-' : '+') + digits(Math.abs(value), 3))
const tenths = (value) => (value === null ? null : Math.round(Math.round(value * 100) / 10))

function rowOf(day, { min = null, max = null, rain = null, wind = null } = {}) {
  const trace = rain > 0 && rain < 0.1
  const row = { day, min: tenths(min), max: tenths(max), rain: trace ? 0 : tenths(rain) }
  const applies = { F: min < 0, I: max < 0, S: max >= 25, W: row.rain >= 10 }
  const letters = Object.keys(applies)
    .filter((letter) => applies[letter])
    .join('')
  const point = digits(wind && POINTS.indexOf(wind) + 1, 2)
  const cells = [digits(day, 2), signed(row.min), signed(row.max), trace ? 'TTTT' : digits(row.rain, 4), point]
  return { ...row, letters, line: `D${cells.join('')}${letters}` }
}

function totalsOf(rows) {
  const known = (field) => rows.filter((row) => row[field] !== null)
  const extreme = (field, sign) => {
    const [row] = known(field).sort((a, b) => sign * (a[field] - b[field]))
    return row ? signed(row[field]) + digits(row.day, 2) : '//////'
  }
  const rain = rows.length - known('rain').length > 5 ? null : rows.reduce((sum, row) => sum + row.rain, 0)
  const count = (letter) => digits(rows.filter(({ letters }) => letters.includes(letter)).length, 2)
  return `T${extreme('min', 1)}${extreme('max', -1)}${digits(rain, 5)}${count('F')}${count('W')}`
}

export function toReturn(id, month, days) {
  const { name, altitude } = station(id)
  const length = new Date(Date.UTC(...month.split('-').map(Number), 0)).getUTCDate()
  const byDate = new Map(days.map((day) => [day.date, day]))
  const rows = Array.from({ length }, (_, index) => rowOf(index + 1, byDate.get(`${month}-${digits(index + 1, 2)}`)))
  const heading = `H${id}${name.toUpperCase().padEnd(12)}${digits(altitude, 4)}${month.replace('-', '')}`
  const lines = [heading, ...rows.map(({ line }) => line), totalsOf(rows)]
  const check = lines
    .join('')
    .match(/\d/g)
    .reduce((sum, digit) => sum + Number(digit), 0)
  return [...lines, `E${digits(lines.length, 2)}${digits(check % 1000, 3)}`, ''].join('\r\n')
}
