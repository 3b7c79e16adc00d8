export function degreeDays(days, base) {
  const known = days.filter(({ min, max }) => min !== null && max !== null)
  return Math.round(known.reduce((sum, { min, max }) => sum + Math.max(0, (min + max) / 2 - base), 0) * 10) / 10
}
