// Decides which nightly backups to delete. A backup is `{ name, date, state }`, and its state is `ok` or `partial`.
//
// The rule: keep the 7 newest backups, and the first backup of each of the 6 newest months that have one.
// A partial backup cannot be restored, so it does not count as a backup for either purpose, and is always deleted.

const NEWEST = 7
const MONTHS = 6

/** The names to delete, oldest first. */
export function backupsToDelete(backups) {
  const sorted = backups.toSorted((a, b) => a.date.localeCompare(b.date))
  const firsts = new Map()
  for (const backup of sorted) {
    const month = backup.date.slice(5, 7)
    if (!firsts.has(month)) firsts.set(month, backup)
  }
  const months = [...firsts.keys()].sort((a, b) => a.localeCompare(b)).slice(-MONTHS)
  const kept = new Set([...sorted.slice(-NEWEST), ...months.map((month) => firsts.get(month))])
  return sorted.filter((backup) => !kept.has(backup)).map((backup) => backup.name)
}

const DAY = 24 * 60 * 60 * 1000
const UNITS = { K: 1 / 1024, M: 1, G: 1024 }

/**
 * Reads the storage box's listing, which has lines like "812M crumbs-2025-03-03.tar.gz".
 * The nightly job writes a file ending in .sha256 beside a backup once all of it has arrived. Without that, it is partial.
 */
export function backupsListed(listing) {
  const sizes = new Map()
  for (const line of listing.split(/\r?\n/).filter((text) => text.trim())) {
    const match = /^\s*([\d.]+)([KMG])\s+(\S+)$/.exec(line)
    if (!match) throw new Error(`The listing has a line that cannot be read: ${line}`)
    sizes.set(match[3], match[1] * UNITS[match[2]])
  }
  return [...sizes].flatMap(([name, megabytes]) => {
    const date = /^crumbs-(\d{4}-\d\d-\d\d)\.tar\.gz$/.exec(name)?.[1]
    return date ? [{ name, date, megabytes, state: sizes.has(`${name}.sha256`) ? 'ok' : 'partial' }] : []
  })
}

/** The backup that has the site as it was on a date, or as shortly before it as can be had. Null if there is none. */
export function backupFor(backups, date) {
  const usable = backups.filter((backup) => backup.state === 'ok' && backup.date <= date)
  return usable.toSorted((a, b) => a.date.localeCompare(b.date)).at(-1) ?? null
}

/** What I should be told in the morning. Nothing, most days. */
export function backupWarnings(backups, today, quotaMegabytes = 20 * 1024) {
  const warnings = []
  const latest = backupFor(backups, today)
  if (!latest) return ['There is no backup that can be restored']

  const age = Math.round((Date.parse(today) - Date.parse(latest.date)) / DAY)
  if (age > 2) warnings.push(`The last good backup is ${age} days old`)

  const before = backupFor(
    backups.filter((backup) => backup !== latest),
    today,
  )
  if (before && latest.megabytes < before.megabytes * 0.8) {
    warnings.push(`${latest.name} is much smaller than the one before it. Are the photos in it?`)
  }

  const used = backups.reduce((sum, backup) => sum + backup.megabytes, 0)
  if (used + latest.megabytes > quotaMegabytes) warnings.push("Tonight's backup will not fit on the storage box")
  return warnings
}

/** The lines to send to the storage box, for it to delete what is no longer needed. */
export function pruneCommands(listing) {
  const backups = backupsListed(listing)
  const doomed = new Set(backupsToDelete(backups))
  return backups
    .filter(({ name }) => doomed.has(name))
    .flatMap(({ name, state }) => (state === 'ok' ? [`rm ${name}.sha256`, `rm ${name}`] : [`rm ${name}`]))
}
