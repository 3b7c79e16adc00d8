/** Turns the events of session formats 0 to 4 into entries. */

import type {} from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-compaction'
import type {} from '@deepseek-ai/dsh-plan-mode'
import type { SessionEvent, TurnEndReason } from '@deepseek-ai/dsh-session'
import type { CodeDispatchEventData, CodeDispatchStartEventData } from '@deepseek-ai/dsh-tools'
import { COMMAND } from '../protocol/contract.ts'
import {
  decodeDeveloperMessage,
  decodeResponse,
  decodeResult,
  decodeSystemMessage,
  decodeUserMessage,
  isCutOff,
  prefixOf,
} from './decode-message.ts'
import type { Entry, EntryOf, ToolCall } from './entry.ts'
import { isFromPerson } from './own-message.ts'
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
    'subagent/descriptor': object
  }
}

export type LogEvent = SessionEvent

function endingOf(reason: TurnEndReason): EntryOf<'turnEnded'>['how'] {
  if (reason.kind === 'error') return 'turnFailed'
  if (reason.kind === 'max-tokens') return 'tokenLimitHit'
  return reason.kind === 'aborted' && reason.reason.kind === 'user' ? 'stopPressed' : null
}

function started(call: ToolCall, program?: string): Entry {
  const files = fileUsesOf(call)
  return { type: 'call', call, files, fetches: files.length > 0 ? undefined : fetchedBy(call), program }
}

/** The run of a check is no call of the model's, and must not count as one. */
function innerCall({ data }: { readonly data: CodeDispatchStartEventData }): Entry | undefined {
  const { subCallId: id, name, arguments: input, rootCallId: program } = data
  return isOwnRunId(id) ? undefined : started({ id, name, input }, program)
}

function innerResult({ data }: { readonly data: CodeDispatchEventData }): Entry | undefined {
  const { subCallId: id, isError: failed, content, rootCallId: program } = data
  return isOwnRunId(id) ? undefined : { type: 'result', id, failed, content, program }
}

const DECODERS: { readonly [Type in LogEvent['type']]?: (event: SessionEvent<Type>) => Entry | undefined } = {
  'turn/start': () => ({ type: 'turnStarted' }),
  'turn/end': ({ data }) => ({ type: 'turnEnded', how: endingOf(data.reason) }),
  'step/start': () => ({ type: 'stepStarted' }),
  'step/end': () => ({ type: 'stepEnded' }),
  'request/header': ({ data: { header } }) => ({
    type: 'header',
    ...prefixOf((header.system ?? '') + JSON.stringify(header.tools ?? [])),
  }),
  'request/context': ({ data }) => ({ type: 'window', tokens: data.contextWindow ?? null }),
  'llm/retry': () => ({ type: 'retryScheduled' }),
  'user/message': decodeUserMessage,
  'system/message': decodeSystemMessage,
  'developer/message': decodeDeveloperMessage,
  'assistant/chunk': ({ data }) => (isCutOff(data.chunk) ? { type: 'tokenLimitHit' } : undefined),
  'assistant/message': decodeResponse,
  'tool/call': ({ data }) => started({ id: data.callId, name: data.name, input: data.arguments }),
  'tool/result': decodeResult,
  'tool/code-dispatch-start': innerCall,
  'tool/ptc-dispatch-start': innerCall,
  'tool/code-dispatch': innerResult,
  'tool/ptc-dispatch': innerResult,
  'agent/inbox/spliced': ({ data }) =>
    data.inserted.some(isFromPerson) ? { type: 'personTyped' } : recordIn(data.inserted),
  'command/run': ({ data: { commandId: id, name, args: input = '' } }) =>
    name === COMMAND ? { type: 'command', id, input } : undefined,
  'command/done': ({ data: { commandId: id, kind, text = '' } }) => ({
    type: 'commandDone',
    id,
    ok: kind === 'success',
    text,
  }),
  'working-directory/change': ({ data }) => ({ type: 'folderChanged', folder: data.cwd }),
  'plan/mode': ({ data }) => ({ type: 'planMode', active: data.active }),
  'subagent/descriptor': () => ({ type: 'delegated' }),
}

/** A `switch` would compare each type that was read from disk with every case, letter by letter. */
const BY_TYPE = new Map(Object.entries(DECODERS))

/** The entry for one event, or `undefined` for an event that does not concern the plugin. */
export const decode = (event: LogEvent): Entry | undefined => BY_TYPE.get(event.type)?.(event as never)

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
