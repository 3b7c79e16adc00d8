/** The digest that stands for trimmed work. */

import { TOOLS } from '../protocol/contract.ts'
import type { Note } from '../host/note.ts'
import { subjectOf } from '../host/work-tools.ts'
import { spanOf, type Call, type Unit } from '../state/transcript.ts'
import { count, firstLine, lines, oneLine, safeCut } from '../protocol/strings.ts'
import { OWN_RECORD } from './notes.ts'

/** The latest calls get a row each. Older ones share a range, which recall can list. */
const MAX_ROWS = 10
const MAX_NAME = 60
const MAX_SUBJECT = 48

export const refOf = (call: Call): string => `r${call.number}`

/** The end of a path, which says more than its start: whole names if they fit. */
function endOfPath(path: string, max: number): string {
  if (path.length <= max) return oneLine(path)
  const end = path.slice(safeCut(path, path.length - max + 2))
  return `…${oneLine(end.slice(Math.max(0, end.search(/[/\\]./))))}`
}

function describe(call: Call, maxSubject: number): string {
  const [file] = call.files
  const subject = file ? endOfPath(file.path, maxSubject) : firstLine(subjectOf(call), maxSubject)
  return [firstLine(call.name, MAX_NAME), subject, call.outcome?.failed && '(failed)'].filter((word) => word).join(' ')
}

/** For example: r12 bash npm test (failed). */
export const callRow = (call: Call, maxSubject = MAX_SUBJECT): string => `${refOf(call)} ${describe(call, maxSubject)}`

/** Rows for the latest calls. Of those that would read the same, the last stands for all. */
function rowsFor(calls: readonly Call[]): string[] {
  const rows = new Map<string, string>()
  for (const call of calls.toReversed()) {
    if (rows.size === MAX_ROWS) break
    const words = describe(call, MAX_SUBJECT)
    if (!rows.has(words)) rows.set(words, `${refOf(call)} ${words}`)
  }
  return [...rows.values()].toReversed()
}

export function digestNote(units: readonly Unit[], node: string): Note {
  const span = spanOf(units)
  const range = span ? `calls r${span[0]}-r${span[1]}` : 'notes'
  return {
    label: { kind: 'digest', node },
    caption: `Trimmed ${span ? count(span[1] - span[0] + 1, 'earlier call') : 'earlier notes'}`,
    text: lines(
      `${OWN_RECORD}: ${range}, trimmed.${span ? ` ${TOOLS.recall} has them by ref.` : ''}]`,
      ...rowsFor(units.flatMap((unit) => (unit.kind === 'group' ? unit.calls : []))),
    ),
  }
}
