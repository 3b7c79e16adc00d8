/** The lines with which an index shows a file, as the calls on it have left them. */

import { textOf } from '../host/content.ts'
import { textChanged, withoutPrefixes } from '../host/file-tools.ts'
import { replacesAll } from '../host/work-tools.ts'
import { isProse } from '../state/documents.ts'
import type { FileHistory } from '../state/fetches.ts'
import type { Call } from '../state/units.ts'
import { asSeen, GAP } from './as-seen.ts'
import { declarationsIn, gistOf, scanned } from './key-lines.ts'

/** No more than these latest changes of a file would fit under its row. */
const MAX_CHANGES = 12
/** Bounds the work for a file that is edited in a great many parts. */
const MAX_CALLS = 100

/** A part of the file that a call showed. Later edits change its `text`. */
interface Part {
  text: string
  /** Of a change, the lines that it found in that place. */
  readonly before?: readonly string[]
}

export const outputLines = (call: Call): string[] =>
  scanned(asSeen(call, textOf(call.outcome?.content ?? []))).filter((line) => line !== GAP)

export const doingOf = (call: Call, path: string): string => call.files.find((use) => use.path === path)?.does ?? 'edit'

/** The whole lines of `text` that hold `words`, which may be only a piece of one. */
function linesAround(text: string, words: string): string {
  const start = text.indexOf(words)
  const end = text.indexOf('\n', start + words.length - 1)
  return text.slice(text.slice(0, start).lastIndexOf('\n') + 1, end < 0 ? undefined : end + 1)
}

/** Makes a change in the earlier parts, and gives its own. */
function change(parts: readonly Part[], call: Call, path: string): Part {
  const { added, removed } = textChanged(call, path)
  const seen = scanned(asSeen(call, added)).join('\n')
  const edited = (text: string): string => text[replacesAll(call) ? 'replaceAll' : 'replace'](removed, () => seen)
  const holders = removed ? parts.filter(({ text }) => text.includes(removed)) : []
  const known = holders[0] && linesAround(holders[0].text, removed)
  for (const part of holders) part.text = scanned(edited(part.text)).join('\n')
  return known ? { text: edited(known), before: scanned(known) } : { text: seen, before: scanned(removed) }
}

/** The lines that `calls` wrote, latest first, and those that they read. */
export function linesOfFile(
  path: string,
  calls: readonly Call[],
  { views = [], written = 0 }: Partial<FileHistory> = {},
): { first: string[]; rest: string[] } {
  const prose = isProse(path)
  const parts: Part[] = []
  /** Each declaration that an edit took out, with that edit's place. It may lie in a part that the edit only overlaps. */
  const goneAt = new Map<string, number>()
  for (const call of calls.filter(({ number }) => number >= written).slice(-MAX_CALLS)) {
    if (doingOf(call, path) !== 'read') {
      const part = change(parts, call, path)
      const stayed = new Set(scanned(part.text))
      const removed = part.before?.filter((line) => !stayed.has(line)) ?? []
      for (const line of declarationsIn(removed, prose)) goneAt.set(line, parts.length)
      parts.push(part)
    } else if (views.some((view) => view.call === call)) {
      parts.push({ text: withoutPrefixes(outputLines(call)).join('\n') })
    }
  }
  const linesOf = (part: Part): string[] => {
    const before = new Set(part.before)
    const own = scanned(part.text).filter((line) => !before.has(line))
    const at = parts.indexOf(part)
    return (part.before ? gistOf : declarationsIn)(own, prose).filter((line) => (goneAt.get(line) ?? at) <= at)
  }
  const { changes = [], reads = [] } = Object.groupBy(parts.toReversed(), (part) => (part.before ? 'changes' : 'reads'))
  return { first: changes.slice(0, MAX_CHANGES).flatMap(linesOf), rest: reads.flatMap(linesOf) }
}
