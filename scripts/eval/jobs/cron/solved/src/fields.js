export const FIELDS = {
  minute: { min: 0, max: 59 },
  hour: { min: 0, max: 23 },
  day: { min: 1, max: 31 },
  month: { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  weekday: { min: 0, max: 6, limit: 7, names: 'sun mon tue wed thu fri sat'.split(' ') },
}

export function parseField(key, text) {
  const { min, max, limit = max, names = [] } = FIELDS[key]
  const size = max - min + 1
  function valueOf(word) {
    const value = /^\d+$/.test(word) ? Number(word) : names.indexOf(word) + min
    if (value < min || value > limit) throw new Error(`${key}: ${word} is out of range`)
    return value
  }
  const values = text
    .toLowerCase()
    .split(',')
    .flatMap((item) => {
      const [, from, to, step] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/([1-9]\d*))?$/.exec(item) ?? []
      if (!from && !step && item !== '*') throw new Error(`${key}: cannot read "${item}"`)
      const first = from ? valueOf(from) : min
      const last = to ? valueOf(to) : from && !step ? first : max
      const length = Math.floor((last - first + (last < first ? size : 0)) / (step ?? 1)) + 1
      return Array.from({ length }, (_, index) => min + ((first - min + index * (step ?? 1)) % size))
    })
  return [...new Set(values)].sort((a, b) => a - b)
}
