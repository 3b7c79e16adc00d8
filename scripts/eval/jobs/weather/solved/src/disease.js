const DAMP = 90
const BLIGHT = { dampHours: 6, coldest: 10, measuredHours: 18, days: 2 }

const HOUR_MS = 3_600_000
const RISKS = ['light', 'moderate', 'severe']
const SCAB = [
  [2, 35, 48, 70],
  [6, 21, 29, 44],
  [8, 16, 22, 33],
  [10, 13, 18, 27],
  [13, 10, 15, 22],
  [16, 9, 12, 18],
  [24, 11, 15, 23],
  [26],
]

/** Parts times, which are in order, wherever one is more than so many hours after the one before. */
function runsOf(items, timeOf, hours) {
  const runs = []
  for (const item of items) {
    const run = runs.at(-1)
    if (run && Date.parse(timeOf(item)) - Date.parse(timeOf(run.at(-1))) <= hours * HOUR_MS) run.push(item)
    else runs.push([item])
  }
  return runs
}

function mean(all) {
  const values = all.filter((value) => value !== null)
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
    const temperatures = within.map(({ temperature }) => temperature).filter((one) => one !== null)
    const humidity = mean(within.map((reading) => reading.humidity))
    return { start, temperature: mean(temperatures), coldest: Math.min(...temperatures), damp: humidity >= DAMP }
  })
}

function datesOf(hours) {
  return groupsOf(hours, ({ start }) => start.slice(0, 10)).map(([date, within]) => {
    const measured = within.filter(({ temperature }) => temperature !== null)
    return {
      date,
      dampHours: within.filter(({ damp }) => damp).length,
      measuredHours: measured.length,
      coldest: Math.min(...measured.map(({ coldest }) => coldest)),
    }
  })
}

function isBlightDay({ dampHours, measuredHours, coldest }) {
  return measuredHours >= BLIGHT.measuredHours && dampHours >= BLIGHT.dampHours && coldest >= BLIGHT.coldest
}

/** The runs of days on which potato blight spreads. See docs/disease.md. */
export function blightPeriods(readings, station) {
  const days = datesOf(hoursOf(readings, station)).filter(isBlightDay)
  return runsOf(days, ({ date }) => date, 24)
    .filter((run) => run.length >= BLIGHT.days)
    .map((run) => ({ from: run[0].date, to: run.at(-1).date }))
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

export function scabSpells(readings, station) {
  const wet = hoursOf(readings, station).filter(({ damp }) => damp)
  return runsOf(wet, ({ start }) => start, 4).flatMap((run) => {
    const temperature = Math.round(mean(run.map((hour) => hour.temperature)) * 10) / 10
    const [, ...least] = SCAB.findLast(([from]) => temperature >= from) ?? []
    const risk = RISKS[least.findLastIndex((hours) => run.length >= hours)]
    return risk ? [{ from: run[0].start, to: run.at(-1).start, hours: run.length, temperature, risk }] : []
  })
}
