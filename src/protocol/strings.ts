/** Small helpers for laying out text. */

/** `index`, or the one before it if cutting there would split a surrogate pair. */
export const safeCut = (text: string, index: number): number =>
  (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index

/** The start of a text, at most `max` characters of it. */
export const cut = (text: string, max: number): string => text.slice(0, safeCut(text, Math.floor(max)))

/** At most `max` characters, with an ellipsis where some were left out. */
export const clip = (text: string, max: number): string => (text.length <= max ? text : `${cut(text, max - 1)}…`)

/** Most texts have neither, and replay comes here for every title. */
const NOT_PLAIN = /[^ -~]| {2}/

/** The text on one line, with no control character that could forge or reorder a row. */
export const oneLine = (text: string): string =>
  (NOT_PLAIN.test(text) ? text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ') : text).trim()

/** The first line that says something, at most `max` characters of it. */
export function firstLine(text: string, max: number): string {
  const [line = ''] = cut(text.trimStart(), max * 2).split(/[\n\r\u2028\u2029]/, 1)
  return clip(oneLine(line), max)
}

export const number = (value: number): string => value.toLocaleString('en-US')

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`

/** The first `max` items, and how many more there are. */
export const list = (items: readonly string[], max: number, separator = ', '): string =>
  items.length <= max ? items.join(separator) : `${items.slice(0, max).join(separator)} and ${items.length - max} more`

/** Joins the lines that are there. */
export const lines = (...parts: readonly (string | false | null | undefined)[]): string =>
  parts.filter((part) => part).join('\n')

/** The leading rows that fit in `budget` characters, one a line. */
export function rowsThatFit(rows: Iterable<string>, budget: number): string[] {
  const kept: string[] = []
  let left = budget
  for (const row of rows) {
    left -= row.length + 1
    if (left < 0) break
    kept.push(row)
  }
  return kept
}
