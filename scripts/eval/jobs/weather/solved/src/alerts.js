const MARGIN = 1

function isQuiet({ quiet }, time) {
  if (!quiet) return false
  const [from, to] = quiet
  const hour = new Date(time).getUTCHours()
  return from <= to ? hour >= from && hour < to : hour >= from || hour < to
}

/** Decides whom to text about frost. See docs/alerts.md. */
export function createAlerts(growers) {
  const told = new Set()
  return ({ station, time, temperature }) => {
    if (temperature === null) return []
    const names = []
    for (const grower of growers.filter(({ stations }) => stations.includes(station))) {
      const key = `${station} ${grower.name}`
      if (temperature >= grower.below + MARGIN) told.delete(key)
      if (temperature >= grower.below || told.has(key) || isQuiet(grower, time)) continue
      told.add(key)
      names.push(grower.name)
    }
    return names
  }
}
