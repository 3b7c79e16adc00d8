/** Counts a session's tokens, entry by entry. The stats command and the panel both read it. */

import { tokensOfLength } from '../host/content.ts'
import type { Entry, EntryOf, Placed, Prefix } from '../host/entry.ts'
import * as baseline from './baseline.ts'
import { addRequest, addWork, type Series } from './series.ts'
import { takeOut, type Sizes } from './sizes.ts'

/** Tokens that left the context, and tokens that took their place. */
export interface Swap {
  readonly folded: number
  readonly kept: number
}

/** One request's size in tokens, and the size that it would have had with the messages of a run without the plugin. */
interface Point {
  readonly context: number
  readonly unfolded: number
}

/** Plain JSON. Sizes are four characters to a token and an image at its price, in every session format. */
export interface Meter {
  requests: number
  header: Prefix
  system: Prefix
  /** Later system prompts. While there are any, a fold or trim makes the host drop them, and may cost the whole cache. */
  updates: Prefix
  /** The messages now in the context: together, and each by itself. */
  messages: number
  sizes: Sizes
  baseline: baseline.Baseline
  /** Over the requests that did work: by how much they were smaller than the baseline, and how many had our prompt. */
  spared: number
  burdened: number
  /** The size of the other requests, which only moved the tree, fetched again, or were refused. */
  extra: number
  /** The latest request. It is among those until it proves to have done work. */
  latest: Point
  trims: Swap
  series: Series
}

const NO_PREFIX: Prefix = { length: 0, withOwnTools: false }
export const NO_SWAP: Swap = { folded: 0, kept: 0 }

export const newMeter = (): Meter => ({
  requests: 0,
  header: NO_PREFIX,
  system: NO_PREFIX,
  updates: NO_PREFIX,
  messages: 0,
  sizes: [],
  baseline: baseline.newBaseline(),
  spared: 0,
  burdened: 0,
  extra: 0,
  latest: { context: 0, unfolded: 0 },
  trims: NO_SWAP,
  series: { columns: [], stride: 1 },
})

/** A meter that can go on without changing this one. It costs no more than the messages in view. */
export const copyOfMeter = (meter: Meter): Meter => ({
  ...meter,
  sizes: [...meter.sizes],
  baseline: baseline.copyOfBaseline(meter.baseline),
  series: { ...meter.series, columns: [...meter.series.columns] },
})

export const plus = (a: Swap, b: Swap): Swap => ({ folded: a.folded + b.folded, kept: a.kept + b.kept })

/** The size of the system prompt and the tools. */
export const prefixOf = ({ header, system, updates }: Meter): number =>
  tokensOfLength(header.length + system.length + updates.length)

function pointOf(meter: Meter): Point {
  const prefix = prefixOf(meter)
  return { context: prefix + meter.messages, unfolded: prefix + meter.baseline.messages }
}

function countMessage(meter: Meter, { seq, cost }: Placed): void {
  meter.messages += cost
  meter.sizes.push([seq, cost])
}

function countAsWork(meter: Meter): void {
  const { context, unfolded } = meter.latest
  const withOwnTools = meter.header.withOwnTools || meter.system.withOwnTools || meter.updates.withOwnTools
  meter.extra -= context
  meter.spared += unfolded - context
  meter.burdened += Number(withOwnTools)
  addWork(meter.series, unfolded, withOwnTools)
}

function countResponse(meter: Meter, entry: EntryOf<'response'>): void {
  meter.latest = pointOf(meter)
  addRequest(meter.series, meter.requests, meter.latest.context)
  meter.requests += 1
  meter.extra += meter.latest.context
  countMessage(meter, entry.message)
  if (baseline.takeResponse(meter.baseline, entry)) countAsWork(meter)
}

function countResult(meter: Meter, entry: EntryOf<'result'>): void {
  if (entry.message) countMessage(meter, entry.message)
  if (baseline.takeResult(meter.baseline, entry)) countAsWork(meter)
}

/** The price that the log holds for a replace is that of the host which wrote it, and another host counts otherwise. */
function countReplace(meter: Meter, entry: EntryOf<'replace'>): Swap {
  const { from, message, hidden } = entry
  const swap = { folded: takeOut(meter.sizes, hidden), kept: message.cost }
  meter.messages -= swap.folded
  countMessage(meter, message)
  baseline.takeReplace(meter.baseline, entry, meter.messages)
  if (typeof from === 'object' && from.kind === 'digest') meter.trims = plus(meter.trims, swap)
  return swap
}

function countSystem(meter: Meter, { was, length, withOwnTools }: EntryOf<'system'>): void {
  if (was === 'dropped') meter.updates = NO_PREFIX
  else if (was === 'rewritten' || meter.system.length === 0) meter.system = { length, withOwnTools }
  else meter.updates = { length: meter.updates.length + length, withOwnTools }
}

/** What a subagent inherits was saved, or spent, by its parent. */
function startAfresh(meter: Meter): void {
  const { header, system, messages, sizes } = meter
  const inherited = baseline.newBaseline(messages, meter.baseline.window)
  Object.assign(meter, newMeter(), { header, system, messages, sizes, baseline: inherited })
}

/** Counts one entry, in place. `swaps` is told what a replace took out and put in. */
export function measure(
  meter: Meter,
  entry: Entry,
  swaps?: { take(entry: EntryOf<'replace'>, swap: Swap): void },
): void {
  switch (entry.type) {
    case 'stepStarted':
      return baseline.startStep(meter.baseline, prefixOf(meter))
    case 'response':
      return countResponse(meter, entry)
    case 'call':
      return baseline.takeCall(meter.baseline, entry)
    case 'result':
      return countResult(meter, entry)
    case 'replace': {
      const swap = countReplace(meter, entry)
      return swaps?.take(entry, swap)
    }
    case 'message':
      if (typeof entry.from !== 'object') meter.baseline.messages += entry.message.cost
      return countMessage(meter, entry.message)
    case 'header':
      meter.header = { length: entry.length, withOwnTools: entry.withOwnTools }
      return
    case 'system':
      return countSystem(meter, entry)
    case 'window':
      meter.baseline.window = entry.tokens
      return
    case 'delegated':
      return startAfresh(meter)
    default:
  }
}

export interface Totals {
  readonly requests: number
  /** The next request's size, and what it would be without the plugin's folds, trims and calls. */
  readonly context: number
  readonly unfolded: number
  /** Input tokens that were kept out of the requests that did work. */
  readonly spared: number
  /** Input tokens that the plugin's section and schemas added to those. */
  readonly overhead: number
  /** The input tokens of requests that only moved the tree, fetched again or were refused. */
  readonly extra: number
  /** `spared` less the other two. A loss is negative. */
  readonly saved: number
}

/** The session's totals, given the size of the plugin's section and schemas. */
export function totalsOf(meter: Meter, ownPromptTokens: number): Totals {
  const { context, unfolded } = pointOf(meter)
  const { requests, spared, extra } = meter
  const overhead = meter.burdened * ownPromptTokens
  return { requests, context, unfolded, spared, overhead, extra, saved: spared - overhead - extra }
}
