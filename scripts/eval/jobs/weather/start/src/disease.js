const DAMP = 90
const BLIGHT = { dampHours: 6, coldest: 10, measuredHours: 18, days: 2 }

function mean(values) {
  if (values.length === 0) return null
  return values.reduce((sum, value) => sum + value, 0) / values.length
}

function groupsOf(items, keyOf) {
  const groups = new Map()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key).push(item)
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b))
}

/** One station's clock hours, in order. An hour without readings is not among them. */
function hoursOf(readings, station) {
  const own = readings.filter((reading) => reading.station === station)
  return groupsOf(own, ({ time }) => `${time.slice(0, 13)}:00Z`).map(([start, within]) => {
    const temperatures = within.map(({ temperature }) => temperature)
    const humidity = mean(within.map((reading) => reading.humidity))
    return { start, temperature: mean(temperatures), damp: humidity > DAMP }
  })
}

function datesOf(hours) {
  return groupsOf(hours, ({ start }) => start.slice(0, 10)).map(([date, within]) => {
    const measured = within.filter(({ temperature }) => temperature !== null)
    return {
      date,
      dampHours: within.filter(({ damp }) => damp).length,
      measuredHours: measured.length,
      coldest: Math.min(...measured.map(({ temperature }) => temperature)),
    }
  })
}

function isBlightDay({ dampHours, measuredHours, coldest }) {
  return measuredHours >= BLIGHT.measuredHours && dampHours >= BLIGHT.dampHours && coldest >= BLIGHT.coldest
}

/** The runs of days on which potato blight spreads. See docs/disease.md. */
export function blightPeriods(readings, station) {
  const periods = []
  let run = []
  for (const day of datesOf(hoursOf(readings, station))) {
    if (isBlightDay(day)) {
      run.push(day.date)
      continue
    }
    if (run.length >= BLIGHT.days) periods.push({ from: run[0], to: run.at(-1) })
    run = []
  }
  return periods
}

function reasonFor(day) {
  if (day.measuredHours < BLIGHT.measuredHours) return `only ${day.measuredHours} hours measured`
  if (day.coldest < BLIGHT.coldest) return `too cold, ${day.coldest.toFixed(1)} °C`
  if (day.dampHours < BLIGHT.dampHours) return `too dry, ${day.dampHours} damp hours`
  return `BLIGHT DAY, ${day.dampHours} damp hours`
}

/** The sheet for the hut's notice board: each date with its verdict, and then the periods. */
export function blightSheet(readings, station) {
  const days = datesOf(hoursOf(readings, station)).map((day) => `${day.date}  ${reasonFor(day)}`)
  const periods = blightPeriods(readings, station).map(({ from, to }) => `Blight period from ${from} to ${to}`)
  return [`Blight at ${station}`, ...days, ...(periods.length > 0 ? periods : ['No blight period'])].join('\n')
}
