/** Reads from the log all that one fold or trim took out of the context. The page may hold only the log's end. */

import { argumentsOf, refusalIn, textOf, wordsOf } from '../../host/content.ts'
import { decode, entriesIn, type LogEvent } from '../../host/decode.ts'
import type { Content, ToolCall } from '../../host/entry.ts'
import { hasFailed } from '../../host/shell.ts'
import { isRejection, subjectOf } from '../../host/work-tools.ts'
import { isOwnTool } from '../../protocol/contract.ts'
import { firstLine } from '../../protocol/strings.ts'
import type { Gone } from './views.ts'

const MAX_SUBJECT = 400

function goneCall(call: ToolCall, failure: Content | undefined): Gone {
  const gone = { tool: call.name, subject: firstLine(subjectOf(call), MAX_SUBJECT) }
  if (failure)
    return {
      ...gone,
      ending: refusalIn(failure).startsWith('Refused (') || isRejection(failure) ? 'refused' : 'failed',
    }
  const { result, reason } = isOwnTool(call.name) ? argumentsOf(call) : {}
  return { ...gone, text: [result, reason].find((text) => typeof text === 'string') }
}

/** In the order of the log. `events` are a whole log, and `seq` is that of a replace in it. */
export function goneAt(events: readonly LogEvent[], seq: number): Gone[] {
  const replace = events[seq] && decode(events[seq])
  if (replace?.type !== 'replace') return []
  const hidden = new Set(replace.hidden)
  const first = replace.hidden.reduce((least, each) => Math.min(least, each), seq)
  const gone: Gone[] = []
  /** The calls that have no result yet, if the response in hand is one that left. */
  let started: Map<string, ToolCall> | undefined
  for (const { entry } of entriesIn(events.slice(first, seq))) {
    if (entry.type === 'response') {
      started = hidden.has(entry.message.seq) ? new Map() : undefined
      const text = started && wordsOf(entry.message.content).trim()
      if (text) gone.push({ subject: '', text })
    } else if (entry.type === 'call') {
      started?.set(entry.call.id, entry.call)
    } else if (entry.type === 'result') {
      const call = started?.get(entry.id)
      if (call) gone.push(goneCall(call, hasFailed(call, entry) ? entry.content : undefined))
    } else if ('from' in entry && typeof entry.from === 'object' && hidden.has(entry.message.seq)) {
      const subject = entry.from.kind === 'summary' ? entry.from.nodes.join(', ') : ''
      gone.push({ subject, text: textOf(entry.message.content) })
    }
  }
  return gone
}
