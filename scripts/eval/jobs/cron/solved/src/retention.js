const NEWEST = 7
const MONTHS = 18

function fileOf(name) {
  const [, database, day, part] = /^(.+)-(\d{4}-\d\d-\d\d)\.tar(\.part)?$/.exec(name) ?? []
  return database ? [{ name, database, day, part }] : []
}

function keptOf(files) {
  const backups = files.filter(({ part }) => !part).sort((a, b) => a.day.localeCompare(b.day))
  const months = Map.groupBy(backups, ({ day }) => day.slice(0, 7))
  const monthly = [...months.values()].map(([oldest]) => oldest)
  const pending = files.filter(({ day }) => day > (backups.at(-1)?.day ?? ''))
  return [...pending, ...backups.slice(-NEWEST), ...monthly.slice(-MONTHS)]
}

// The backups to delete. See docs/operations.md.
export function expired(names) {
  const files = names.flatMap(fileOf)
  const kept = new Set([...Map.groupBy(files, ({ database }) => database).values()].flatMap(keptOf))
  return files.filter((file) => !kept.has(file)).map(({ name }) => name)
}
