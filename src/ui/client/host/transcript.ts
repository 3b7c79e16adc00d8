/** Reads calls from the page's transcript, and gives it a row for each fold, of which the host shows nothing. */

import { textOf } from '../../../host/content.ts'
import { decode, type LogEvent } from '../../../host/decode.ts'
import type { Content, Entry } from '../../../host/entry.ts'
import type { Fold, ShownCall } from '../page.ts'

interface Arguments {
  readonly name: string
  readonly argsRaw: string
}

/** A call that is running, or one that has its result. */
export type CallBlock = { readonly callId: string; readonly subCalls?: readonly CallBlock[] } & (
  | Arguments
  | { readonly call: Arguments | null; readonly seq: number; readonly isError: boolean; readonly content: Content }
)

export interface Chat {
  readonly nodes: { values(): Iterable<{ readonly data?: { readonly root?: CallBlock } }> }
}

export function callOf(block: CallBlock): ShownCall {
  if (!('content' in block)) return { id: block.callId, name: block.name, input: block.argsRaw }
  const reply = { seq: block.seq, ok: !block.isError, text: textOf(block.content) }
  return { id: block.callId, name: block.call?.name ?? '', input: block.call?.argsRaw, reply }
}

const withNested = (block: CallBlock): CallBlock[] => [block, ...(block.subCalls ?? []).flatMap(withNested)]

/** Every call that the page has, with those made by Code Mode programs. */
export const callsOf = (chat: Chat | undefined): ShownCall[] =>
  [...(chat?.nodes.values() ?? [])].flatMap(({ data }) => (data?.root ? withNested(data.root) : [])).map(callOf)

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
const PRICE = 'task-tree-price'

/** An event that cannot be read gets no row; a throw would stop the host from building its transcript. */
function entryOf(event: LogEvent): Entry | undefined {
  try {
    return decode(event)
  } catch {
    return undefined
  }
}

function priceOf(event: LogEvent): number | undefined {
  const entry = entryOf(event)
  return entry?.type === 'price' ? entry.tokens : undefined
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
    hidden,
    folded: price?.startSeq === event.seq - 1 ? price.state : undefined,
    kept: message.tokens,
    text: textOf(message.content),
  }
}

/** The host's definition of something that one event makes, and that never changes. */
const fromOneEvent = <State>(kind: string, read: (event: LogEvent, reader?: Reader) => State | undefined): object => ({
  kind,
  match: (event: LogEvent) => (read(event) === undefined ? null : { id: String(event.seq), role: 'start' }),
  start: (_row: unknown, { event }: Match, reader: Reader) => read(event, reader),
  update: ({ state }: Row<State>) => state,
})

export function defineFoldRows(registry: RowRegistry): void {
  registry.register(fromOneEvent(PRICE, priceOf))
  registry.register({
    ...fromOneEvent(FOLD_ROW, foldOf),
    target: 'chat',
    buildViewNode: ({ key, id, state, start }: Row<Fold>) =>
      state && start
        ? {
            key,
            id,
            kind: FOLD_ROW,
            target: 'chat',
            anchorSeq: start.event.seq,
            location: start.location ?? { kind: 'unresolved' },
            visibility: 'visible',
            data: state,
          }
        : null,
  })
}
