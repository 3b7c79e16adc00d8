/** Recognises the bullets, numbers, checkboxes and ticks that people put on a line. */

import type { State } from './reading.ts'

export interface Box {
  /** As it was typed: `[x]`, `【 】`, `✅`. */
  readonly text: string
  readonly state: State | 'unclear'
  /** Whether a star follows it, as in `[ ]* Add a benchmark`. */
  readonly optional: boolean
}

const BOXES: readonly [Box['state'], RegExp][] = [
  ['open', /^(?:[[［【]\s{0,3}[\]］】](?![([])|[☐⬜]\ufe0f?)/u],
  ['done', /^(?:[[［【]\s?[xXｘＸ✓✔√✅]\ufe0f?\s?[\]］】](?![([])|[☑☒✅✓✔]\ufe0f?)/u],
  ['dropped', /^[[［【]\s?[-－]\s?[\]］】](?![([])/u],
  ['unclear', /^[[［【][/~?!<>*+.=_oOvV×✗✘❌][\]］】](?=[\s*]|$)/u],
]

/** The checkbox or tick with which a text begins. `[x](…)` is a link, and no box. */
export function boxOf(text: string): Box | undefined {
  for (const [state, pattern] of BOXES) {
    const match = pattern.exec(text)
    if (match) return { state, text: match[0], optional: /^\\?\*\s/.test(text.slice(match[0].length)) }
  }
  return undefined
}

/** A tick alone is no checkbox: people put it on anything that is well. */
export const isBox = (box: Box | undefined): boolean => box !== undefined && !/^[✅✓✔]/.test(box.text)

export const TICKED_AT_END =
  /([-—–·] {1,2})?([✅✓✔]\ufe0f? ?(done|completed?|已?完成)?|[([（](done|completed?|已完成)[)\]）]|(?<=[-—–·] )(done|completed?))$/i

/** Kiro's plans number their boxes, and there `[-]` and `[~]` mean "begun". They are known by any of these lines. */
export const KIRO_LINE = /^# Implementation Plan|^\s*[-*] (_[^_:：]{1,30}[:：] ?\d|\[.\]\\?\* \d)/

export const BULLET = 'bullet'

/** Chinese puts no space after a marker, and people leave it out before a box or a capital. */
const GAP = String.raw`(?=\s|$|\p{sc=Han}|[[［【]|\p{Lu}\p{Ll})`
const DIGITS = '[0-9０-９]{1,9}'
const HAN_NUMBER = '[一二三四五六七八九十]{1,3}'

/** Markers that count the same list are one family. One with a capture could also start a sentence: `1.5 GB`. */
const FAMILIES = Object.entries({
  [BULLET]: String.raw`[*+–—](?=\s|$|\[[ xX]\])|-${GAP}|[•·◦▪▫‣⁃●○■□◆・－＊＋\uf0b7]`,
  subsubnumber: String.raw`\d{1,3}\.\d{1,3}\.(\d{1,3})\.?(?=\s|\p{sc=Han})`,
  subnumber: String.raw`\d{1,3}\.(\d{1,3})\.?(?=\s|\p{sc=Han})`,
  number: `${DIGITS}(?:[.)]${GAP}|[、．）](?!${DIGITS}))`,
  bracketed: `[(（]${DIGITS}[)）]`,
  circled: '[①-⑳]',
  han: `${HAN_NUMBER}[、．.]`,
  bracketedHan: `[(（]${HAN_NUMBER}[)）]`,
  letter: String.raw`\(?([a-zA-Z])[.)](?=\s)`,
}).map(([family, source]) => ({ family, pattern: new RegExp(`^(?:${source})`, 'u') }))

/** The marker of an unindented line, and the text after it. `seen` holds the families whose lists have begun. */
export function markerOf(line: string, seen: ReadonlySet<string>): { family: string; text: string } | undefined {
  for (const { family, pattern } of FAMILIES) {
    const [marker, count = '1'] = pattern.exec(line) ?? []
    if (marker === undefined) continue
    return seen.has(family) || /^[1aA]$/.test(count) ? { family, text: line.slice(marker.length).trim() } : undefined
  }
  return boxOf(line) && { family: BULLET, text: line }
}
