/** Follows what the session would have sent without the plugin. When in doubt, it says less. */

import { refusalIn, tokensOfCall } from '../host/content.ts'
import type { EntryOf } from '../host/entry.ts'
import { sizeAfterCompaction } from '../host/compaction.ts'
import { isWork } from '../host/work-tools.ts'
import { GATE_OPENING } from '../protocol/contract.ts'
import { addFetch, fetchOf, isAgain, type Fetch, type Fetched } from './refetches.ts'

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
  messages: number
  /** The model's context window, if the log has told it. */
  window: number | null
  /** The size of the latest response's words, until one of its calls counts. From then on `null`. */
  unproven: number | null
  started: Started[]
  /** Fetching again what a fold or trim took does not count. */
  readonly fetched: Fetched
}

export const newBaseline = (messages = 0, window: number | null = null): Baseline => ({
  messages,
  window,
  unproven: null,
  started: [],
  fetched: { keys: [], taken: 0 },
})

export const copyOfBaseline = (baseline: Baseline): Baseline => ({
  ...baseline,
  started: [...baseline.started],
  fetched: { ...baseline.fetched, keys: [...baseline.fetched.keys] },
})

export function startStep(baseline: Baseline, prefix: number): void {
  baseline.messages = sizeAfterCompaction(prefix, baseline.messages, baseline.window)
}

/** Answers whether the response did work, as one with no call does. Any other has yet to prove it. */
export function takeResponse(baseline: Baseline, { calls, message }: EntryOf<'response'>): boolean {
  let words = message.cost
  for (const call of calls) words -= tokensOfCall(call)
  baseline.started.length = 0
  baseline.unproven = calls.length > 0 ? words : null
  if (calls.length === 0) baseline.messages += words
  return calls.length === 0
}

export function takeCall(baseline: Baseline, entry: EntryOf<'call'>): void {
  const { call } = entry
  const fetch = fetchOf(entry)
  const counts = isWork(call) && !(fetch && isAgain(baseline.fetched, fetch))
  baseline.started.push({ id: call.id, tokens: tokensOfCall(call), counts, fetch })
}

/** A Code Mode program counts once a call in it does, less the words of the calls in it that do not. */
const credited = (program: Started, tokens: number, counts: boolean): Started =>
  counts ? { ...program, counts } : { ...program, tokens: Math.max(0, program.tokens - tokens) }

/** Answers whether this result is the first to prove that the latest response did work. */
export function takeResult(baseline: Baseline, { id, failed, content, message, program }: EntryOf<'result'>): boolean {
  const at = baseline.started.findIndex((each) => each.id === id)
  const call = baseline.started[at]
  if (!call) return false
  baseline.started.splice(at, 1)
  const counts = call.counts && !(failed && refusalIn(content).startsWith(GATE_OPENING))
  if (program)
    baseline.started = baseline.started.map((each) =>
      each.id === program ? credited(each, call.tokens, counts) : each,
    )
  if (call.fetch && !failed) addFetch(baseline.fetched, call.fetch)
  if (!message || !counts) return false
  const { unproven } = baseline
  baseline.messages += (unproven ?? 0) + call.tokens + message.cost
  baseline.unproven = null
  return unproven !== null
}

/** `sent` is the size of the messages now in view. The host would have made room without the plugin too, and no less of it. */
export function takeReplace(baseline: Baseline, { from }: EntryOf<'replace'>, sent: number): void {
  if (typeof from === 'object') baseline.fetched.taken = baseline.fetched.keys.length
  else baseline.messages = Math.min(baseline.messages, sent)
}
