/** Requests as scripts and tests read them: in the shape of DeepSeek's chat API, whichever API they came through. */

import { tokensOfText } from '../../src/host/content.ts'
import { pairingFault } from './pairing.ts'

export interface WireCall {
  readonly id: string
  readonly function: { readonly name: string; readonly arguments: string }
}

export interface WireMessage {
  readonly role: 'system' | 'user' | 'assistant' | 'tool'
  readonly content: string
  readonly reasoning_content?: string
  readonly tool_calls?: readonly WireCall[]
  readonly tool_call_id?: string
}

export interface WireRequest {
  /** From the request's header. A subagent has its own. */
  readonly sessionId: string
  readonly messages: readonly WireMessage[]
  readonly tools?: readonly { readonly function: { readonly name: string } }[]
}

export interface Api {
  /** Throws on a body that only this API would refuse. */
  read(body): Omit<WireRequest, 'sessionId'>
  /** A whole response as server-sent events. `input` and `output` are counts of tokens. */
  stream(message: WireMessage, outcome: { truncated: boolean; input: number; output: number }): string
}

/** All that a request's messages say: text, reasoning, calls and results. */
export const wireText = ({ messages }: Pick<WireRequest, 'messages'>): string =>
  messages
    .flatMap(({ reasoning_content, content, tool_calls = [] }) => [
      reasoning_content,
      content,
      ...tool_calls.map((call) => `${call.function.name} ${call.function.arguments}`),
    ])
    .filter(Boolean)
    .join('\n')

/** The host's estimate of some messages and tool schemas. The system prompt is a request's first message. */
export const tokensOf = (request: Omit<WireRequest, 'sessionId'>): number =>
  tokensOfText(wireText(request) + JSON.stringify(request.tools ?? []))

const blocksOf = ({ tool_call_id, tool_calls = [] }: WireMessage): object[] =>
  tool_call_id
    ? [{ type: 'tool-result', toolCallId: tool_call_id }]
    : tool_calls.map(({ id }) => ({ type: 'tool-call', id }))

/** Why DeepSeek would refuse a request in thinking mode, or `undefined`. */
export function faultOf({ messages }: WireRequest): string | undefined {
  const bare = messages.find((message) => message.tool_calls && !message.reasoning_content)
  if (bare) return `the message with the call ${bare.tool_calls?.[0]?.id} has lost its reasoning`
  return pairingFault(messages.map((message) => ({ content: blocksOf(message) })))
}
