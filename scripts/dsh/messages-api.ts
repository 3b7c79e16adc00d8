/** DeepSeek's Messages API, which DSH speaks from 0.1.7, translated to and from the shape of the chat API. */

import { createHash } from 'node:crypto'
import type { Api, WireMessage } from './wire.ts'

const signatureOf = (thinking: string): string => createHash('sha256').update(thinking).digest('base64')

const textOf = (blocks): string => blocks.map((block) => block.text ?? `[${block.type}]`).join('')

function fromAssistant(blocks): WireMessage {
  const all = (type) => blocks.filter((block) => block.type === type)
  // Reasoning that was made through the chat API has no signature.
  if (all('thinking').some(({ thinking, signature }) => signature && signature !== signatureOf(thinking)))
    throw new Error('a thinking block does not match its signature')
  const reasoning_content = all('thinking').reduce((text, { thinking }) => text + thinking, '')
  const tool_calls = all('tool_use').map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }))
  return {
    role: 'assistant',
    content: textOf(all('text')),
    ...(reasoning_content && { reasoning_content }),
    ...(tool_calls.length > 0 && { tool_calls }),
  }
}

/** The adapter merges all that stands between two responses into one message. Here each block is one again. */
function fromMessage({ role, content }, index: number, messages): WireMessage[] {
  if (content.length === 0 || content.some((block) => block.text === '')) throw new Error(`message ${index} is empty`)
  if (role === 'system' && messages.slice(0, index).findLast((other) => other.role !== role)?.role !== 'user')
    throw new Error('a system update does not follow a user message')
  if (role === 'assistant') return [fromAssistant(content)]
  return content.map((block) =>
    block.type === 'tool_result'
      ? { role: 'tool', tool_call_id: block.tool_use_id, content: textOf(block.content) }
      : { role, content: textOf([block]) },
  )
}

/** Each block of a response, as its empty start and the deltas that fill it. */
function blocksOf({ content: text, reasoning_content: thinking, tool_calls = [] }: WireMessage): object[][] {
  const blocks: object[][] = []
  if (thinking) {
    const signature = { type: 'signature_delta', signature: signatureOf(thinking) }
    blocks.push([{ type: 'thinking', thinking: '' }, { type: 'thinking_delta', thinking }, signature])
  }
  if (text)
    blocks.push([
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ])
  for (const { id, function: call } of tool_calls) {
    const input = { type: 'input_json_delta', partial_json: call.arguments }
    blocks.push([{ type: 'tool_use', id, name: call.name, input: {} }, input])
  }
  return blocks
}

export const messagesApi: Api = {
  read: ({ system, messages, tools }) => ({
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...messages.flatMap(fromMessage)],
    tools: tools?.map(({ name, description, input_schema: parameters }) => ({
      type: 'function',
      function: { name, description, parameters },
    })),
  }),
  stream(message, { truncated, input, output }) {
    const stop_reason = truncated ? 'max_tokens' : message.tool_calls ? 'tool_use' : 'end_turn'
    const events = [
      { type: 'message_start', message: { role: 'assistant', usage: { input_tokens: input } } },
      ...blocksOf(message).flatMap(([content_block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: output } },
      { type: 'message_stop' },
    ]
    return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  },
}
