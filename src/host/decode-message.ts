/** Turns the events that put a message into the model's context into entries. */

import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import type { SessionEvent, SurfaceEvent } from '@deepseek-ai/dsh-session'
import { TOOLS } from '../protocol/contract.ts'
import { callsIn, FRAME_TOKENS, textOf, tokensOfContent, tokensOfImages } from './content.ts'
import type { Content, Entry, Placed, Prefix } from './entry.ts'
import { isFromPerson, labelOf } from './own-message.ts'

/** Later formats' events, which the installed host types lack. */
declare module '@deepseek-ai/dsh-session/types' {
  interface SessionEventMap {
    'system/message': { readonly message: { readonly content: Content } }
    'developer/message': SessionEventMap['system/message']
  }
}

function placed({ seq }: SessionEvent, content: Content, sized = content, wrapper = 0): Placed {
  const tokens = tokensOfContent(sized) + wrapper
  return { seq, tokens, cost: tokens + tokensOfImages(sized), content }
}

/** The seqs that a surface event hides, or `undefined` when it is an append. */
function hiddenBy(event: SessionEvent): readonly number[] | undefined {
  const surface = event as SurfaceEvent
  return typeof surface.surfaceOp === 'object' ? (surface.sourceEventSeqs ?? []) : undefined
}

export function decodeResult(event: SessionEvent<'tool/result'>): Entry {
  const { message } = event.data
  // Format 4 puts the outcome on the message itself; earlier formats wrap it in one block. Both get one size.
  const flat = (message.role as string) === 'tool'
  const { content, isError } = (flat ? message : message.content[0]) as { content: Content; isError?: boolean }
  const sized = placed(event, message.content, content, FRAME_TOKENS)
  const hidden = hiddenBy(event)
  if (hidden) return { type: 'replace', message: sized, hidden, from: 'pruner' }
  const id = message.source.callId
  return { type: 'result', id, failed: isError === true, content, message: sized }
}

export function decodeUserMessage(event: SessionEvent<'user/message'>): Entry {
  const message = placed(event, event.data.content)
  const label = labelOf(event.data)
  const hidden = hiddenBy(event)
  if (hidden) return { type: 'replace', message, hidden, from: label ?? 'other' }
  return { type: 'message', message, from: label ?? (isFromPerson(event.data) ? 'person' : 'other') }
}

export const prefixOf = (text: string): Prefix => ({ length: text.length, withOwnTools: text.includes(TOOLS.create) })

export const isCutOff = (chunk: StreamChunk | undefined): boolean =>
  chunk?.type === 'finish' && chunk.reason.kind === 'max-tokens'

export function decodeResponse(event: SessionEvent<'assistant/message'>): Entry {
  const { content } = event.data.message
  // From format 2 on, the chunks are inside the message and are no events of their own.
  const { stream } = event.data as { stream?: readonly { chunk?: StreamChunk }[] }
  const truncated = stream?.some(({ chunk }) => isCutOff(chunk)) ?? false
  return { type: 'response', message: placed(event, content), calls: callsIn(content), truncated }
}

export function decodeSystemMessage(event: SessionEvent<'system/message'>): Entry {
  const text = textOf(event.data.message.content)
  return { type: 'system', was: !hiddenBy(event) ? 'added' : text ? 'rewritten' : 'dropped', ...prefixOf(text) }
}

export const decodeDeveloperMessage = (event: SessionEvent<'developer/message'>): Entry | undefined =>
  hiddenBy(event) ? undefined : { type: 'message', message: placed(event, event.data.message.content), from: 'other' }
