import { FIELDS, parseField } from './fields.js'

// Gives { minute, hour, day, month, weekday }, each a list of numbers.
export function parse(expression) {
  const words = expression.trim().split(/\s+/)
  if (words.length !== 5) throw new Error(`expected 5 fields, got ${words.length}`)
  return Object.fromEntries(Object.keys(FIELDS).map((key, index) => [key, parseField(key, words[index])]))
}
