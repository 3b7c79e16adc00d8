/** Reads calls from the page's transcript. */

import { textOf } from '../../../host/content.ts'
import type { Content } from '../../../host/entry.ts'
import type { ShownCall } from '../page.ts'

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
