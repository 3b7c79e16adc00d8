/** Reads message content, and estimates its size as the host's token meter does. */

import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { fromJson } from '../protocol/json.ts'
import type { Content, ToolCall } from './entry.ts'

const CHARS_PER_TOKEN = 4
/** What the host adds for each block, and again for each message. */
export const FRAME_TOKENS = 4

const blocksOf = (content: Content): readonly ContentBlock[] => content as readonly ContentBlock[]

export const tokensOfLength = (length: number): number => Math.ceil(length / CHARS_PER_TOKEN)
export const tokensOfText = (text: string): number => tokensOfLength(text.length)

function tokensOfBlock(block: ContentBlock): number {
  switch (block.type) {
    case 'text':
    case 'reasoning':
      return tokensOfText(block.text) + FRAME_TOKENS
    case 'tool-call':
      return tokensOfText(block.name) + tokensOfText(block.arguments) + FRAME_TOKENS
    default:
      return tokensOfText(JSON.stringify(block)) + FRAME_TOKENS
  }
}

/** The size of a message, or of a call's reply, with this content. Content is frozen, and on a frozen array a loop beats the methods. */
export function tokensOfContent(content: Content): number {
  let tokens = FRAME_TOKENS
  for (const block of blocksOf(content)) tokens += tokensOfBlock(block)
  return tokens
}

/** The size of a call, with its result if that is given. */
export function tokensOfCall({ name, input }: ToolCall, result?: Content): number {
  const call =
    tokensOfText(name) + tokensOfText(typeof input === 'string' ? input : JSON.stringify(input ?? null)) + FRAME_TOKENS
  return result?.length ? call + tokensOfContent(result) + tokensOfImages(result) : call
}

/** DeepSeek bills one token for each square of this side, within these bounds. The host's meter counts none of it. */
const IMAGE = { side: 42, least: 170, most: 1024 }

export function tokensOfImages(content: Content): number {
  let tokens = 0
  for (const block of blocksOf(content)) {
    if (block.type !== 'image') continue
    const squares = (block.attachment.width * block.attachment.height) / IMAGE.side ** 2
    tokens += Math.ceil(Math.max(IMAGE.least, Math.min(IMAGE.most, squares || IMAGE.most)))
  }
  return tokens
}

/** Whether a result holds anything but text. */
export const hasAttachment = (content: Content): boolean => content.some(({ type }) => type !== 'text')

export const textContent = (text: string): ContentBlock[] => [{ type: 'text', text }]

/** The words of a message, its reasoning too. An image or other attachment is named, not shown. */
export function textOf(content: Content): string {
  let text: string | undefined
  for (const block of blocksOf(content)) {
    if (block.type === 'tool-call') continue
    const part = block.type === 'text' || block.type === 'reasoning' ? block.text : `[${block.type}]`
    text = text === undefined ? part : `${text}\n${part}`
  }
  return text ?? ''
}

const textsOf = (content: Content, type: 'text' | 'reasoning'): string =>
  blocksOf(content)
    .flatMap((block) => (block.type === type ? block.text : []))
    .join('\n')

/** What a response said to the person, and what it thought before. */
export const wordsOf = (content: Content): string => textsOf(content, 'text')
export const reasoningOf = (content: Content): string => textsOf(content, 'reasoning')

/** The words with which a failed call was refused, without the host's prefix. */
export const refusalIn = (content: Content): string => textOf(content).replace(/^Error: /, '')

export function callsIn(content: Content): ToolCall[] {
  const calls: ToolCall[] = []
  for (const block of blocksOf(content))
    if (block.type === 'tool-call') calls.push({ id: block.id, name: block.name, input: block.arguments })
  return calls
}

/** A call's named arguments; none if they are not an object. */
export function argumentsOf(call: Pick<ToolCall, 'input'>): Readonly<Record<string, unknown>> {
  const value = fromJson(call.input)
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {}
}
