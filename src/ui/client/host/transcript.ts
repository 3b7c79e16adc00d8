/** Reads calls and commands from the page's transcript. */

import { textOf } from '../../../host/content.ts'
import type { Content } from '../../../host/entry.ts'
import type { Reply, ShownCall, ShownCommand } from '../model/page.ts'

interface Arguments {
  readonly name: string
  readonly argsRaw: string
}

/** A call that is running, or one that has its result. */
export type CallBlock = { readonly callId: string } & (
  | Arguments
  | { readonly call: Arguments | null; readonly isError: boolean; readonly content: Content }
)

export function callOf(block: CallBlock): ShownCall {
  if (!('content' in block)) return { id: block.callId, name: block.name, input: block.argsRaw }
  const reply = { ok: !block.isError, text: textOf(block.content) }
  return { id: block.callId, name: block.call?.name ?? '', input: block.call?.argsRaw, reply }
}

/** How a command ended. */
export interface Outcome {
  readonly kind: string
  readonly text?: string
}

export interface CommandNode {
  readonly args: string | null
  readonly outcome: Outcome | null
}

export const replyOf = ({ kind, text = '' }: Outcome): Reply => ({ ok: kind === 'success', text })

export const commandOf = ({ args, outcome }: CommandNode): ShownCommand => ({
  line: args?.trim() ?? '',
  reply: outcome ? replyOf(outcome) : undefined,
})
