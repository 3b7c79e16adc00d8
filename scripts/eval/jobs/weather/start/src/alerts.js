const MARGIN = 1

function isQuiet({ quiet }, time) {
  if (!quiet) return false
  const [from, to] = quiet
  const hour = new Date(time).getUTCHours()
  return hour >= from && hour < to
}

/** Decides whom to text about frost. See docs/alerts.md. */
export function createAlerts(growers) {
  const told = new Set()
  return ({ station, time, temperature }) => {
    const names = []
    for (const grower of growers.filter(({ stations }) => stations.includes(station))) {
      const key = grower.name
      if (temperature >= grower.below + MARGIN) told.delete(key)
      if (temperature >= grower.below || told.has(key)) continue
      told.add(key)
      if (!isQuiet(grower, time)) names.push(grower.name)
    }
    return names
  }
}
