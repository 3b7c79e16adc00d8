/** The pure fold from log entries to what the session would have sent without the plugin. When in doubt, it says less. */

import { refusalIn, tokensOfCall } from '../host/content.ts'
import type { Entry, EntryOf } from '../host/entry.ts'
import { sizeAfterCompaction } from '../host/compaction.ts'
import { isWork } from '../host/work-tools.ts'
import { GATE_OPENING } from '../protocol/contract.ts'
import { afterReplace, fetchOf, isAgain, nothingFetched, withFetch, type Fetch, type Fetched } from './refetches.ts'

/** A call that has started. It `counts` if the model would have made it without the plugin too. */
interface Started {
  readonly id: string
  readonly tokens: number
  readonly counts: boolean
  readonly fetch: Fetch | null
}

/** Plain JSON. */
export interface Baseline {
  /** The size of the messages that the context would have. */
  readonly messages: number
  /** The model's context window, if the log has told it. */
  readonly window: number | null
  /** The size of the latest response's words, until one of its calls counts. From then on `null`. */
  readonly unproven: number | null
  readonly started: readonly Started[]
  /** Fetching again what a fold or trim took does not count. */
  readonly fetched: Fetched
}

export const emptyBaseline: Baseline = {
  messages: 0,
  window: null,
  unproven: null,
  started: [],
  fetched: nothingFetched,
}

function takeCall(baseline: Baseline, entry: EntryOf<'call'>): Baseline {
  const { call } = entry
  const fetch = fetchOf(entry)
  const counts = isWork(call) && !(fetch && isAgain(baseline.fetched, fetch))
  const { started } = baseline
  const latest = { id: call.id, tokens: tokensOfCall(call, []), counts, fetch }
  return { ...baseline, started: started.toSpliced(started.length, 0, latest) }
}

/** A Code Mode program counts once a call in it does, less the words of the calls in it that do not. */
function takeResult(baseline: Baseline, { id, failed, content, message, program }: EntryOf<'result'>): Baseline {
  const at = baseline.started.findIndex((each) => each.id === id)
  const call = baseline.started[at]
  if (!call) return baseline
  const counts = call.counts && !(failed && refusalIn(content).startsWith(GATE_OPENING))
  const credit = (outer: Started): Started =>
    counts ? { ...outer, counts } : { ...outer, tokens: Math.max(0, outer.tokens - call.tokens) }
  const others = baseline.started.toSpliced(at, 1)
  const started = program ? others.map((each) => (each.id === program ? credit(each) : each)) : others
  const fetched = call.fetch && !failed ? withFetch(baseline.fetched, call.fetch) : baseline.fetched
  if (!message || !counts) return { ...baseline, started, fetched }
  return {
    ...baseline,
    started,
    fetched,
    unproven: null,
    messages: baseline.messages + (baseline.unproven ?? 0) + call.tokens + message.cost,
  }
}

/** Applies one entry. `prefix` is the size of the system prompt and tools, and `sent` that of the messages in view. */
export function followBaseline(baseline: Baseline, entry: Entry, prefix: number, sent: number): Baseline {
  switch (entry.type) {
    case 'window':
      return { ...baseline, window: entry.tokens }
    case 'stepStarted': {
      const messages = sizeAfterCompaction(prefix, baseline.messages, baseline.window)
      return messages === baseline.messages ? baseline : { ...baseline, messages }
    }
    case 'response': {
      const words = entry.calls.reduce((left, call) => left - tokensOfCall(call, []), entry.message.cost)
      const started = baseline.started.length > 0 ? [] : baseline.started
      if (entry.calls.length > 0) return { ...baseline, started, unproven: words }
      return { ...baseline, started, unproven: null, messages: baseline.messages + words }
    }
    case 'call':
      return takeCall(baseline, entry)
    case 'result':
      return takeResult(baseline, entry)
    case 'message':
      return typeof entry.from === 'object'
        ? baseline
        : { ...baseline, messages: baseline.messages + entry.message.cost }
    case 'replace':
      // The host would have made room without the plugin too, and no less of it.
      if (typeof entry.from !== 'object') return { ...baseline, messages: Math.min(baseline.messages, sent) }
      return { ...baseline, fetched: afterReplace(baseline.fetched) }
    default:
      return baseline
  }
}
