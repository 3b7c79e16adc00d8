/** Recognises the bullets, numbers and checkboxes with which people start a list item. */

export type Box = 'open' | 'done' | 'dropped' | 'unclear'

export interface Marker {
  /** Markers that count the same list share a family; all bullets are one. */
  readonly family: string
  /** Whether it would be the first of its list, as `1.` or `a)` is. */
  readonly first: boolean
  /** Whether a sentence could start like this too: `1.5 GB`, `J. Doe`. */
  readonly weak: boolean
  /** What follows the marker, the checkbox included. */
  readonly text: string
}

export const BULLET = 'bullet'

const BOXES: readonly [Box, RegExp][] = [
  ['open', /^(?:[[［【]\s{0,3}[\]］】](?![([])|[☐⬜]\ufe0f?)/u],
  ['done', /^(?:[[［【]\s?[xXｘＸ✓✔√✅]\ufe0f?\s?[\]］】](?![([])|[☑☒✅✓✔]\ufe0f?)/u],
  ['dropped', /^[[［【]\s?[-－]\s?[\]］】](?![([])/u],
  ['unclear', /^[[［【][/~?!<>*+.=_oOvV×✗✘❌][\]］】](?=\s|$)/u],
]

/** Splits a leading checkbox from the words. `[x](…)` is a link, and no box. */
export function readBox(text: string): { box?: Box; words: string } {
  for (const [box, pattern] of BOXES) {
    const match = pattern.exec(text)
    if (match) return { box, words: text.slice(match[0].length).trimStart() }
  }
  return { words: text }
}

/** Chinese puts no space after a marker, and people leave it out before a box or a capital. */
const GAP = String.raw`(?=\s|$|\p{sc=Han}|[[［【]|\p{Lu}\p{Ll})`
const DIGITS = '[0-9０-９]{1,9}'
const HAN_NUMBER = '[一二三四五六七八九十]{1,3}'

/** The capture, where there is one, is the item's own number. */
const FAMILIES = Object.entries({
  [BULLET]: String.raw`[*+–—](?=\s|$|\[[ xX]\])|-${GAP}|[•·◦▪▫‣⁃●○■□◆・－＊＋\uf0b7]`,
  subsubnumber: String.raw`\d{1,3}\.\d{1,3}\.(\d{1,3})\.?(?=\s|\p{sc=Han})`,
  subnumber: String.raw`\d{1,3}\.(\d{1,3})\.?(?=\s|\p{sc=Han})`,
  number: `(${DIGITS})(?:[.)]${GAP}|[、．）](?!${DIGITS}))`,
  bracketed: `[(（](${DIGITS})[)）]`,
  circled: '([①-⑳])',
  han: `(${HAN_NUMBER})[、．.]`,
  bracketedHan: `[(（](${HAN_NUMBER})[)）]`,
  letter: String.raw`\(?([a-zA-Z])[.)](?=\s)`,
}).map(([family, source]) => ({ family, pattern: new RegExp(`^(?:${source})`, 'u') }))

const WEAK = new Set(['subnumber', 'subsubnumber', 'letter'])

/** The marker of a line with no indentation. A checkbox alone counts as a bullet. */
export function readMarker(line: string): Marker | undefined {
  for (const { family, pattern } of FAMILIES) {
    const match = pattern.exec(line)
    if (!match) continue
    const first = /^(0*1|[１①一aA])$/.test(match[1] ?? '')
    return { family, first, weak: WEAK.has(family), text: line.slice(match[0].length).trim() }
  }
  return readBox(line).box ? { family: BULLET, first: false, weak: false, text: line.trim() } : undefined
}
