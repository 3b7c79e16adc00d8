/** The pure fold from log entries to token figures. The stats command and the panel both read it. */

import type { Entry, EntryOf, Prefix } from '../host/entry.ts'
import { valueAt, withValue, type ByNode } from './by-node.ts'

/** Tokens that left the context, and tokens that took their place. */
export interface Swap {
  readonly folded: number
  readonly kept: number
}

/** One request's size in tokens, and the size that it would have had with nothing folded. */
export type Point = readonly [context: number, unfolded: number]

/** Plain JSON. Sizes are the host's own estimate, four characters to a token. */
export interface Meter {
  readonly requests: number
  readonly header: Prefix
  readonly system: Prefix
  /** Later system prompts. While there are any, a fold or trim makes the host drop them, and may cost the whole cache. */
  readonly updates: Prefix
  /** The messages now in the context. */
  readonly messages: number
  /** By how much folds and trims make the context smaller now. */
  readonly gap: number
  /** The sum of `gap` over all requests. */
  readonly spared: number
  /** Requests that carried the plugin's section and schemas. */
  readonly burdened: number
  /** The price of the replace that comes next. */
  readonly price: number
  readonly nodes: ByNode<Swap>
  readonly trims: Swap
  /** At most `MAX_POINTS` requests, `stride` apart. */
  readonly series: readonly Point[]
  readonly stride: number
}

const MAX_POINTS = 240
const NO_PREFIX: Prefix = { tokens: 0, withOwnTools: false }
const NOTHING: Swap = { folded: 0, kept: 0 }

export const emptyMeter: Meter = {
  requests: 0,
  header: NO_PREFIX,
  system: NO_PREFIX,
  updates: NO_PREFIX,
  messages: 0,
  gap: 0,
  spared: 0,
  burdened: 0,
  price: 0,
  nodes: {},
  trims: NOTHING,
  series: [],
  stride: 1,
}

const plus = (a: Swap, b: Swap): Swap => ({ folded: a.folded + b.folded, kept: a.kept + b.kept })

function pointOf({ header, system, updates, messages, gap }: Meter): Point {
  const context = header.tokens + system.tokens + updates.tokens + messages
  return [context, context + gap]
}

function countRequest(meter: Meter, answer: number): Meter {
  const grown = meter.requests % meter.stride === 0 ? [...meter.series, pointOf(meter)] : meter.series
  const full = grown.length > MAX_POINTS
  return {
    ...meter,
    requests: meter.requests + 1,
    messages: meter.messages + answer,
    spared: meter.spared + meter.gap,
    burdened:
      meter.burdened + Number([meter.header, meter.system, meter.updates].some((prefix) => prefix.withOwnTools)),
    series: full ? grown.filter((_, index) => index % 2 === 0) : grown,
    stride: full ? meter.stride * 2 : meter.stride,
  }
}

function countReplace(meter: Meter, { from, message }: EntryOf<'replace'>): Meter {
  const swap = { folded: meter.price, kept: message.tokens }
  const saving = swap.folded - swap.kept
  const next = { ...meter, price: 0, messages: meter.messages - saving }
  if (from === 'pruner') return next
  // Compaction would have removed the folded work too, so folds before it earn nothing after it.
  if (from === 'other') return { ...next, gap: 0 }
  const gap = meter.gap + saving
  if (from.kind === 'digest') return { ...next, gap, trims: plus(meter.trims, swap) }
  const node = from.kind === 'summary' ? from.nodes[0] : 'node' in from ? from.node : undefined
  return { ...next, gap, nodes: node ? withValue(meter.nodes, node, plus(swapOf(meter, node), swap)) : meter.nodes }
}

function countSystem(meter: Meter, { was, tokens, withOwnTools }: EntryOf<'system'>): Meter {
  if (was === 'dropped') return { ...meter, updates: NO_PREFIX }
  if (was === 'rewritten' || meter.system.tokens === 0) return { ...meter, system: { tokens, withOwnTools } }
  return { ...meter, updates: { tokens: meter.updates.tokens + tokens, withOwnTools } }
}

/** Applies one entry. Returns the same object when no figure changes. */
export function measure(meter: Meter, entry: Entry): Meter {
  switch (entry.type) {
    case 'header':
      return { ...meter, header: { tokens: entry.tokens, withOwnTools: entry.withOwnTools } }
    case 'system':
      return countSystem(meter, entry)
    case 'response':
      return countRequest(meter, entry.message.tokens)
    case 'message':
    case 'result':
      return entry.message ? { ...meter, messages: meter.messages + entry.message.tokens } : meter
    case 'price':
      return { ...meter, price: entry.tokens }
    case 'replace':
      return countReplace(meter, entry)
    default:
      return meter
  }
}

/** What the fold of one node did; zero if it was not folded. A shared summary counts for its first node. */
export const swapOf = (meter: Meter, id: string): Swap => valueAt(meter.nodes, id) ?? NOTHING

export interface Totals {
  readonly requests: number
  /** The next request's size, and its size with nothing folded. */
  readonly context: number
  readonly unfolded: number
  /** Input tokens that folds and trims kept out of all requests so far. */
  readonly spared: number
  /** Input tokens that the plugin's section and schemas added to them. */
  readonly overhead: number
  /** `spared` less `overhead`. A loss is negative. */
  readonly saved: number
}

/** The session's totals, given the size of the plugin's section and schemas. */
export function totalsOf(meter: Meter, ownPromptTokens: number): Totals {
  const [context, unfolded] = pointOf(meter)
  const overhead = meter.burdened * ownPromptTokens
  return { requests: meter.requests, context, unfolded, spared: meter.spared, overhead, saved: meter.spared - overhead }
}
