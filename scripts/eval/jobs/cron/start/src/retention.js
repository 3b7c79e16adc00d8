const NEWEST = 7
const MONTHS = 18

function fileOf(name) {
  const [, database, day] = /^(.+)-(\d{4}-\d\d-\d\d)\.tar/.exec(name) ?? []
  return database ? [{ name, database, day }] : []
}

function keptOf(files) {
  const backups = files.toSorted((a, b) => a.day.localeCompare(b.day))
  const months = Map.groupBy(backups, ({ day }) => day.slice(5, 7))
  const monthly = [...months.values()].map(([oldest]) => oldest)
  return [...backups.slice(-NEWEST), ...monthly.slice(-MONTHS)]
}

// The backups to delete. See docs/operations.md.
export function expired(names) {
  const files = names.flatMap(fileOf)
  const kept = new Set([...Map.groupBy(files, ({ database }) => database).values()].flatMap(keptOf))
  return files.filter((file) => !kept.has(file)).map(({ name }) => name)
}
