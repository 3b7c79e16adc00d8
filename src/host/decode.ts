/** Turns the events of session formats 0 to 4 into entries. */

import type {} from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-compaction'
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-plan-mode'
import type { SessionEvent, SurfaceEvent, TurnEndReason } from '@deepseek-ai/dsh-session'
import type { CodeDispatchEventData, CodeDispatchStartEventData } from '@deepseek-ai/dsh-tools'
import { COMMAND, TOOLS } from '../protocol/contract.ts'
import { callsIn, FRAME_TOKENS, textOf, tokensOfContent, tokensOfImages } from './content.ts'
import type { Content, Entry, EntryOf, Placed, Prefix, ToolCall } from './entry.ts'
import { isFromPerson, labelOf } from './own-message.ts'
import { isOwnRunId } from './own-run.ts'
import { recordIn } from './record.ts'
import { fileUsesOf } from './file-tools.ts'
import { fetchedBy } from './work-tools.ts'

/** Events that the installed host types lack: other packages' and later formats'. */
declare module '@deepseek-ai/dsh-session/types' {
  interface SessionEventMap {
    'llm/retry': object
    'tool/ptc-dispatch-start': CodeDispatchStartEventData
    'tool/ptc-dispatch': CodeDispatchEventData
    'working-directory/change': { readonly cwd: string }
    'system/message': { readonly message: { readonly content: Content } }
    'developer/message': SessionEventMap['system/message']
  }
}

export type LogEvent = SessionEvent

function placed({ seq }: LogEvent, content: Content, wrapper = 0): Placed {
  const tokens = tokensOfContent(content) + wrapper
  return { seq, tokens, cost: tokens + tokensOfImages(content), content }
}

/** The seqs that a surface event hides, or `undefined` when it is an append. */
function hiddenBy(event: LogEvent): readonly number[] | undefined {
  const surface = event as SurfaceEvent
  return typeof surface.surfaceOp === 'object' ? (surface.sourceEventSeqs ?? []) : undefined
}

function endingOf(reason: TurnEndReason): EntryOf<'turnEnded'>['how'] {
  if (reason.kind === 'error') return 'turnFailed'
  if (reason.kind === 'max-tokens') return 'tokenLimitHit'
  return reason.kind === 'aborted' && reason.reason.kind === 'user' ? 'stopPressed' : null
}

function started(call: ToolCall, program?: string): Entry {
  const files = fileUsesOf(call)
  return { type: 'call', call, files, fetches: files.length > 0 ? undefined : fetchedBy(call), program }
}

function decodeResult(event: SessionEvent<'tool/result'>): Entry {
  const { message } = event.data
  // Format 4 puts the outcome on the message itself; earlier formats wrap it in one block. Both get one size.
  const flat = (message.role as string) === 'tool'
  const sized = placed(event, message.content, flat ? FRAME_TOKENS : 0)
  const hidden = hiddenBy(event)
  if (hidden) return { type: 'replace', message: sized, hidden, from: 'pruner' }
  const { content, isError } = (flat ? message : message.content[0]) as { content: Content; isError?: boolean }
  const id = message.source.callId
  return { type: 'result', id, failed: isError === true, content, message: sized }
}

function decodeUserMessage(event: SessionEvent<'user/message'>): Entry {
  const message = placed(event, event.data.content)
  const label = labelOf(event.data)
  const hidden = hiddenBy(event)
  if (hidden) return { type: 'replace', message, hidden, from: label ?? 'other' }
  return { type: 'message', message, from: label ?? (isFromPerson(event.data) ? 'person' : 'other') }
}

const prefixOf = (text: string): Prefix => ({ length: text.length, withOwnTools: text.includes(TOOLS.create) })

const isCutOff = (chunk: StreamChunk | undefined): boolean =>
  chunk?.type === 'finish' && chunk.reason.kind === 'max-tokens'

function decodeResponse(event: SessionEvent<'assistant/message'>): Entry {
  const { content } = event.data.message
  // From format 2 on, the chunks are inside the message and are no events of their own.
  const { stream } = event.data as { stream?: readonly { chunk?: StreamChunk }[] }
  const truncated = stream?.some(({ chunk }) => isCutOff(chunk)) ?? false
  return { type: 'response', message: placed(event, content), calls: callsIn(content), truncated }
}

/** The entry for one event, or `undefined` for an event that does not concern the plugin. */
export function decode(event: LogEvent): Entry | undefined {
  switch (event.type) {
    case 'assistant/chunk':
      return isCutOff(event.data.chunk) ? { type: 'tokenLimitHit' } : undefined
    case 'turn/start':
      return { type: 'turnStarted' }
    case 'turn/end':
      return { type: 'turnEnded', how: endingOf(event.data.reason) }
    case 'step/start':
      return { type: 'stepStarted' }
    case 'step/end':
      return { type: 'stepEnded' }
    case 'request/header': {
      const { system = '', tools = [] } = event.data.header
      return { type: 'header', ...prefixOf(system + JSON.stringify(tools)) }
    }
    case 'user/message':
      return decodeUserMessage(event)
    case 'system/message': {
      const text = textOf(event.data.message.content)
      return { type: 'system', was: !hiddenBy(event) ? 'added' : text ? 'rewritten' : 'dropped', ...prefixOf(text) }
    }
    case 'developer/message':
      return hiddenBy(event)
        ? undefined
        : { type: 'message', message: placed(event, event.data.message.content), from: 'other' }
    case 'assistant/message':
      return decodeResponse(event)
    case 'tool/call':
      return started({ id: event.data.callId, name: event.data.name, input: event.data.arguments })
    case 'tool/result':
      return decodeResult(event)
    case 'tool/code-dispatch-start':
    case 'tool/ptc-dispatch-start': {
      const { subCallId: id, name, arguments: input, rootCallId: program } = event.data
      // The run of a check is no call of the model's, and must not count as one.
      return isOwnRunId(id) ? undefined : started({ id, name, input }, program)
    }
    case 'tool/code-dispatch':
    case 'tool/ptc-dispatch': {
      const { subCallId: id, isError: failed, content, rootCallId: program } = event.data
      return isOwnRunId(id) ? undefined : { type: 'result', id, failed, content, program }
    }
    case 'agent/inbox/spliced':
      return event.data.inserted.some(isFromPerson) ? { type: 'personTyped' } : recordIn(event.data.inserted)
    case 'command/run': {
      const { commandId: id, name, args: input = '' } = event.data
      return name === COMMAND ? { type: 'command', id, input } : undefined
    }
    case 'command/done': {
      const { commandId: id, kind, text = '' } = event.data
      return { type: 'commandDone', id, ok: kind === 'success', text }
    }
    case 'llm/retry':
      return { type: 'retryScheduled' }
    case 'request/context':
      return { type: 'window', tokens: event.data.contextWindow ?? null }
    case 'working-directory/change':
      return { type: 'folderChanged', folder: event.data.cwd }
    case 'plan/mode':
      return { type: 'planMode', active: event.data.active }
    default:
      return (event.type as string) === 'subagent/descriptor' ? { type: 'delegated' } : undefined
  }
}

/** The entries of some events, each with its time in milliseconds since 1970. */
export function* entriesIn(events: readonly LogEvent[]): Generator<{ readonly entry: Entry; readonly at: number }> {
  for (const event of events) {
    const entry = decode(event)
    if (entry) yield { entry, at: event.time }
  }
}

/** The tokens that the very next event, a replace, takes out, as the host that wrote it counted them. */
export const priceIn = (event: LogEvent): number | undefined =>
  event.type === 'compaction/prune' || event.type === 'compaction/summary' ? event.data.shadowedTokenCount : undefined
