const LATITUDE = (52.2 * Math.PI) / 180
const SOLAR_CONSTANT = 0.082 // MJ/m² a minute
const MM_PER_MJ = 0.408
const DAY_MS = 86_400_000
const LEAST_RAIN = 2

const CROPS = {
  apple: { stages: [20, 70, 90, 30], early: 0.45, full: 0.95, end: 0.7, roots: 1.0, share: 0.5 },
  vine: { stages: [30, 60, 40, 80], early: 0.3, full: 0.7, end: 0.45, roots: 1.2, share: 0.45 },
  potato: { stages: [30, 35, 50, 30], early: 0.5, full: 1.15, end: 0.75, roots: 0.5, share: 0.35 },
  lettuce: { stages: [20, 30, 15, 10], early: 0.7, full: 1.0, end: 0.95, roots: 0.3, share: 0.3 },
}

const MM_PER_METRE = { sand: 80, loam: 150, clay: 180 }
const REACHES_ROOTS = { drip: 0.9, sprinkler: 0.75, gun: 0.65 }

function lookUp(table, kind, name) {
  if (!Object.hasOwn(table, name)) throw new Error(`unknown ${kind} ${name}`)
  return table[name]
}

const tenth = (mm) => Math.round(mm * 10) / 10
const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS
const between = (from, to, part) => from + (to - from) * part

/** The sunshine that reaches the top of the air on a date, in MJ/m². */
function radiation(date) {
  const dayOfYear = daysBetween(`${date.slice(0, 4)}-01-01`, date) + 1
  const angle = (2 * Math.PI * dayOfYear) / 365
  const nearness = 1 + 0.033 * Math.cos(angle)
  const declination = 0.409 * Math.sin(angle - 1.39)
  const sunset = Math.acos(-Math.tan(LATITUDE) * Math.tan(declination))
  const height =
    sunset * Math.sin(LATITUDE) * Math.sin(declination) + Math.cos(LATITUDE) * Math.cos(declination) * Math.sin(sunset)
  return ((24 * 60) / Math.PI) * SOLAR_CONSTANT * nearness * height
}

/** The millimetres that short grass would use on a day. */
export function referenceUse({ date, min, max }) {
  if (min === null || max === null) return null
  const mean = (min + max) / 2
  return Math.max(0, 0.0023 * (mean + 17.8) * Math.sqrt(max - min) * MM_PER_MJ * radiation(date))
}

/** How much a crop uses at an age, compared with grass. */
export function cropFactor(crop, age) {
  const { stages, early, full, end } = lookUp(CROPS, 'crop', crop)
  const [earlyDays, growingDays, fullDays, ripeningDays] = stages
  let left = age
  if (left < earlyDays) return early
  left -= earlyDays
  if (left < growingDays) return between(early, full, left / growingDays)
  left -= growingDays
  if (left < fullDays) return full
  left -= fullDays
  if (left < ripeningDays) return between(full, end, left / ripeningDays)
  return 0
}

function limitsOf({ crop, soil }) {
  const { roots, share } = lookUp(CROPS, 'crop', crop)
  const capacity = roots * lookUp(MM_PER_METRE, 'soil', soil)
  return { capacity, allowed: capacity * share }
}

const usefulRain = ({ rain }) => (rain >= LEAST_RAIN ? rain : 0)
const mmPerCubicMetre = ({ hectares }, method) => lookUp(REACHES_ROOTS, 'method', method) / (10 * hectares)

function watered(field, day) {
  const own = (field.waterings ?? []).filter(({ date }) => date === day.date)
  return own.reduce((sum, { cubicMetres, method }) => sum + cubicMetres * mmPerCubicMetre(field, method), 0)
}

/** How short of water a field is, day by day. See docs/irrigation.md. */
export function waterBalance(field, days) {
  const { capacity, allowed } = limitsOf(field)
  const rows = []
  let deficit = 0
  let reference = 0
  for (const day of days) {
    reference = referenceUse(day) ?? reference
    const age = daysBetween(field.started, day.date)
    if (age < 0) continue
    const use = reference * cropFactor(field.crop, age)
    deficit = Math.max(0, Math.min(capacity, deficit + use - usefulRain(day) - watered(field, day)))
    rows.push({ date: day.date, use: tenth(use), deficit: tenth(deficit), water: deficit > allowed })
  }
  return rows
}

/** The days until a field needs water, if it stays dry and the crop uses what it did in the last week. */
export function daysInHand(field, days) {
  const week = waterBalance(field, days).slice(-7)
  const usual = week.reduce((sum, { use }) => sum + use, 0) / week.length
  if (!usual) return null
  const spare = limitsOf(field).allowed - week.at(-1).deficit
  return Math.max(0, Math.floor(spare / usual))
}

/** The line about a field in the growers' Monday text. */
export function wateringAdvice(field, days) {
  const last = waterBalance(field, days).at(-1)
  if (!last) return `${field.crop}: not started`
  const short = `${field.crop}: ${last.deficit.toFixed(0)} mm short`
  if (last.water) return `${short}, water now`
  const left = daysInHand(field, days)
  return left === null ? short : `${short}, ${left} dry ${left === 1 ? 'day' : 'days'} in hand`
}

export function waterNeeded(field, days, method) {
  const last = waterBalance(field, days).at(-1)
  return last?.water ? Math.ceil(last.deficit / mmPerCubicMetre(field, method) - 1e-9) : 0
}
