/** Reads message content, and estimates its size as the host's token meter does. */

import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { fromJson } from '../protocol/json.ts'
import type { Content, ToolCall } from './entry.ts'

const CHARS_PER_TOKEN = 4
/** What the host adds for each block, and again for each message. */
const FRAME_TOKENS = 4

const blocksOf = (content: Content): readonly ContentBlock[] => content as readonly ContentBlock[]

export const tokensOfText = (text: string): number => Math.ceil(text.length / CHARS_PER_TOKEN)

function tokensOfBlock(block: ContentBlock): number {
  switch (block.type) {
    case 'text':
    case 'reasoning':
      return tokensOfText(block.text) + FRAME_TOKENS
    case 'tool-call':
      return tokensOfText(block.name) + tokensOfText(block.arguments) + FRAME_TOKENS
    case 'tool-result':
      return tokensOfContent(block.content)
    default:
      return tokensOfText(JSON.stringify(block)) + FRAME_TOKENS
  }
}

/** The size of a message with this content. */
export const tokensOfContent = (content: Content): number =>
  blocksOf(content).reduce((sum, block) => sum + tokensOfBlock(block), FRAME_TOKENS)

export const textContent = (text: string): ContentBlock[] => [{ type: 'text', text }]

/** The words of a message, its reasoning too. An image or other attachment is named, not shown. */
export function textOf(content: Content): string {
  const parts = blocksOf(content).flatMap((block) => {
    if (block.type === 'text' || block.type === 'reasoning') return block.text
    return block.type === 'tool-call' ? [] : `[${block.type}]`
  })
  return parts.join('\n')
}

/** The words with which a failed call was refused, without the host's prefix. */
export const refusalIn = (content: Content): string => textOf(content).replace(/^Error: /, '')

export const callsIn = (content: Content): ToolCall[] =>
  blocksOf(content)
    .filter((block) => block.type === 'tool-call')
    .map((block) => ({ id: block.id, name: block.name, input: block.arguments }))

/** A call's named arguments; none if they are not an object. */
export function argumentsOf(call: Pick<ToolCall, 'input'>): Readonly<Record<string, unknown>> {
  const value = fromJson(call.input)
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {}
}
