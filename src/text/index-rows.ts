/** Lays out an index of work that leaves the context, within its budget. */

import { textOf } from '../host/content.ts'
import { clip, cut, lines, oneLine } from '../protocol/strings.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Call, Group } from '../state/units.ts'
import type { Transcript } from '../state/transcript.ts'
import { argumentsText } from './calls.ts'
import { ALLOWANCE, fadingOf, SUMMARY_SHARE } from './index-budget.ts'
import { sourcesOf, type Source } from './sources.ts'

/** Less room than this holds no row worth reading. */
const LEAST_ROOM = 100
/** The latest responses, whose words tell which declarations the model works with. */
const TELLING_RESPONSES = 20
const MAX_TELLING = 4000

/** When room is short, a dead end is named before a file that was only read. */
const RANK: Record<Source['kind'], number> = { failure: 0, remark: 1, written: 1, answer: 1, read: 2, output: 2 }

const NAME = /\w{4,}/g
/** The name that a line declares: the first that has parameters, a body, a type or a value. */
const DECLARED = /\b(\w{4,})(?:\(| ?[=:<[]| \S+ \{| \{)/

/** The indexes of one trim share these. */
const namesCache = new WeakMap<Transcript, { readonly responses: number; readonly names: Set<string> }>()

function namesInUse(transcript: Transcript): Set<string> {
  const known = namesCache.get(transcript)
  if (known?.responses === transcript.responses) return known.names
  const texts = transcript.groups
    .slice(-TELLING_RESPONSES)
    .flatMap(({ said, calls }) => [textOf(said), ...calls.map((call) => argumentsText(call))])
  const names = new Set(texts.flatMap((text) => text.slice(0, MAX_TELLING).match(NAME) ?? []))
  namesCache.set(transcript, { responses: transcript.responses, names })
  return names
}

/** At most `max` characters, ending with a sentence unless that would leave out most of them. */
function inWholeSentences(text: string, max: number): string {
  if (text.length <= max) return text
  const end = text.lastIndexOf('. ', max - 3)
  return end > max / 2 ? `${text.slice(0, end + 1)} …` : clip(text, max)
}

export interface IndexOptions {
  /** The calls that are quoted whole, and need no row. */
  readonly quotes: readonly Call[]
  /** The lines that are in view already. Those of this index are added. */
  readonly listed: Set<string>
  readonly budget: number
  /** Whether to list only files, and only those with a line to show. */
  readonly filesOnly?: boolean
}

/** A source's row, with its lines indented under it. */
export interface IndexRow extends Pick<Source, 'owner'> {
  readonly text: string
}

/** A row for each source, oldest first. */
export function indexRows(state: SessionState, groups: readonly Group[], options: IndexOptions): IndexRow[] {
  const { quotes, listed, filesOnly } = options
  const { responses } = state.transcript
  const roomOf = (kind: Source['kind'], position: number): number =>
    ALLOWANCE[kind] * fadingOf(responses - position) * (filesOnly ? SUMMARY_SHARE : 1)
  const recent = groups.slice(groups.findLastIndex(({ position }) => roomOf('written', position) < LEAST_ROOM) + 1)
  const sources = sourcesOf(state, recent, quotes).filter((source) => source.isFile || !filesOnly)
  const rows = new Map<Source, IndexRow>()
  const isInUse = (line: string): boolean => namesInUse(state.transcript).has(DECLARED.exec(line)?.[1] ?? '')
  let left = options.budget
  for (const source of sources.toReversed().sort((a, b) => RANK[a.kind] - RANK[b.kind])) {
    let room = Math.min(left, roomOf(source.kind, source.position))
    if (room < LEAST_ROOM) continue
    const { row, first = [], rest = [] } = source.read()
    const head = inWholeSentences(oneLine(cut(row, room * 2)), Math.floor(room))
    const chosen = new Set<string>()
    room -= head.length
    for (const line of [...first, ...rest.filter(isInUse), ...rest].map((each) => `  ${each}`)) {
      if (
        line.length >= room ||
        head.endsWith(line.slice(1)) ||
        chosen.has(line) ||
        (listed.has(line) && source.kind !== 'failure')
      )
        continue
      room -= line.length + 1
      chosen.add(line)
      listed.add(line)
    }
    if (!head || (filesOnly && chosen.size === 0)) continue
    const text = lines(head, ...chosen)
    rows.set(source, { text, owner: source.owner })
    left -= text.length + 1
  }
  return sources.flatMap((source) => rows.get(source) ?? [])
}
