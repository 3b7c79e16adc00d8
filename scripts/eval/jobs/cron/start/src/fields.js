export const FIELDS = {
  minute: { min: 0, max: 59 },
  hour: { min: 0, max: 23 },
  day: { min: 1, max: 31 },
  month: { min: 1, max: 12 },
  weekday: { min: 0, max: 6 },
}

export function parseField(key, text) {
  const { min, max } = FIELDS[key]
  if (text === '*') return Array.from({ length: max - min + 1 }, (_, index) => min + index)
  return text.split(',').map(Number)
}
