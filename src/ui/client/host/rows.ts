/** Gives the page's transcript a row for each fold and notice of which the host shows nothing. */

import { textOf } from '../../../host/content.ts'
import { decode, priceIn, type LogEvent } from '../../../host/decode.ts'
import type { Entry, Topic } from '../../../host/entry.ts'
import { PLUGIN } from '../../../protocol/contract.ts'
import type { Fold, Notice } from '../model/page.ts'

interface Match {
  readonly event: LogEvent
  readonly location?: unknown
}

interface Row<State> {
  readonly key: string
  readonly id: string
  readonly state?: State
  readonly start?: Match
}

interface Reader {
  previous(kind: string): { readonly startSeq: number; readonly state: number | undefined } | undefined
}

export interface RowRegistry {
  register(definition: object): unknown
}

export const FOLD_ROW = 'task-tree-fold'
export const NOTICE_ROW = 'task-tree-notice'
const PRICE = 'task-tree-price'

/** An event that cannot be read gets no row; a throw would stop the host from building its transcript. */
function entryOf(event: LogEvent): Entry | undefined {
  try {
    return decode(event)
  } catch {
    return undefined
  }
}

function foldOf(event: LogEvent, reader?: Reader): Fold | undefined {
  const entry = entryOf(event)
  if (entry?.type !== 'replace' || typeof entry.from !== 'object') return undefined
  const { from: label, hidden, message } = entry
  if (label.kind === 'notice' || label.kind === 'round') return undefined
  const price = reader?.previous(PRICE)
  return {
    kind: label.kind,
    nodes: label.kind === 'summary' ? label.nodes : [label.node],
    seq: event.seq,
    hidden: hidden.length,
    folded: price?.startSeq === event.seq - 1 ? price.state : undefined,
    kept: message.tokens,
    text: textOf(message.content),
  }
}

/** The notices that tell the person why the run does not go as planned. */
const URGENT: readonly Topic[] = ['stuck', 'hidden', 'skipped']

/** The hosts that spell a source in this way show such a message only if it starts a turn, as a round does. */
function noticeOf(event: LogEvent): Notice | undefined {
  if (event.type !== 'user/message') return undefined
  const { kind, summary = '' } = event.data.source as { kind: string; summary?: string }
  const entry = kind === `plugin:${PLUGIN}` ? entryOf(event) : undefined
  if (entry?.type !== 'message' || typeof entry.from !== 'object' || entry.from.kind === 'round') return undefined
  const urgent = entry.from.kind === 'notice' && URGENT.includes(entry.from.topic)
  return { caption: summary, text: textOf(entry.message.content), urgent }
}

/** The host's definition of something that one event makes, and that never changes. */
const fromOneEvent = <State>(kind: string, read: (event: LogEvent, reader?: Reader) => State | undefined): object => ({
  kind,
  match: (event: LogEvent) => (read(event) === undefined ? null : { id: String(event.seq), role: 'start' }),
  start: (_row: unknown, { event }: Match, reader: Reader) => read(event, reader),
  update: ({ state }: Row<State>) => state,
})

/** Later hosts close groups of rows. A row at `process` hides only with its whole turn, and one at `turn` never. */
type Depth = 'process' | 'turn'

const rowFor = <State>(
  kind: string,
  read: (event: LogEvent, reader?: Reader) => State | undefined,
  depthOf: (state: State) => Depth,
): object => ({
  ...fromOneEvent(kind, read),
  target: 'chat',
  buildViewNode: ({ key, id, state, start }: Row<State>) =>
    state && start
      ? {
          key,
          id,
          kind,
          target: 'chat',
          anchorSeq: start.event.seq,
          location: start.location ?? { kind: 'unresolved' },
          visibility: 'visible',
          groupTree: depthOf(state),
          data: state,
        }
      : null,
})

export function defineRows(registry: RowRegistry): void {
  registry.register(fromOneEvent(PRICE, priceIn))
  registry.register(rowFor(FOLD_ROW, foldOf, () => 'process'))
  registry.register(rowFor(NOTICE_ROW, noticeOf, ({ urgent }) => (urgent ? 'turn' : 'process')))
}
