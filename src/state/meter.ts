/** The pure fold from log entries to token figures. The stats command and the panel both read it. */

import { tokensOfLength } from '../host/content.ts'
import type { Entry, EntryOf, Placed, Prefix } from '../host/entry.ts'
import { emptyBaseline, followBaseline, type Baseline } from './baseline.ts'
import { valueAt, withValue, type ByNode } from './by-node.ts'
import { emptySeries, withRequest, withWork, type Series } from './series.ts'
import { noSizes, withoutSizes, withSize, type Sizes } from './sizes.ts'

/** Tokens that left the context, and tokens that took their place. */
export interface Swap {
  readonly folded: number
  readonly kept: number
}

/** One request's size in tokens, and the size that it would have had with the messages of a run without the plugin. */
type Point = readonly [context: number, unfolded: number]

/** Plain JSON. Sizes are four characters to a token and an image at its price, in every session format. */
export interface Meter {
  readonly requests: number
  readonly header: Prefix
  readonly system: Prefix
  /** Later system prompts. While there are any, a fold or trim makes the host drop them, and may cost the whole cache. */
  readonly updates: Prefix
  /** The messages now in the context: together, and each by itself. */
  readonly messages: number
  readonly sizes: Sizes
  readonly baseline: Baseline
  /** Over the requests that did work: by how much they were smaller than the baseline, and how many had our prompt. */
  readonly spared: number
  readonly burdened: number
  /** The size of the other requests, which only moved the tree, fetched again, or were refused. */
  readonly extra: number
  /** The latest request. It is among those until it proves to have done work. */
  readonly latest: Point
  readonly nodes: ByNode<Swap>
  readonly trims: Swap
  readonly series: Series
}

const NO_PREFIX: Prefix = { length: 0, withOwnTools: false }
const NOTHING: Swap = { folded: 0, kept: 0 }

export const emptyMeter: Meter = {
  requests: 0,
  header: NO_PREFIX,
  system: NO_PREFIX,
  updates: NO_PREFIX,
  messages: 0,
  sizes: noSizes,
  baseline: emptyBaseline,
  spared: 0,
  burdened: 0,
  extra: 0,
  latest: [0, 0],
  nodes: {},
  trims: NOTHING,
  series: emptySeries,
}

const plus = (a: Swap, b: Swap): Swap => ({ folded: a.folded + b.folded, kept: a.kept + b.kept })

/** The size of the system prompt and the tools. */
export const prefixOf = ({ header, system, updates }: Meter): number =>
  tokensOfLength(header.length + system.length + updates.length)

const pointOf = (meter: Meter): Point => [prefixOf(meter) + meter.messages, prefixOf(meter) + meter.baseline.messages]

function countRequest(meter: Meter, { seq, cost }: Placed): Meter {
  const latest = pointOf(meter)
  return {
    ...meter,
    requests: meter.requests + 1,
    messages: meter.messages + cost,
    sizes: withSize(meter.sizes, seq, cost),
    extra: meter.extra + latest[0],
    latest,
    series: withRequest(meter.series, meter.requests, latest[0]),
  }
}

function countAsWork(meter: Meter): Meter {
  const [context, unfolded] = meter.latest
  const withOwnTools = meter.header.withOwnTools || meter.system.withOwnTools || meter.updates.withOwnTools
  return {
    ...meter,
    extra: meter.extra - context,
    spared: meter.spared + unfolded - context,
    burdened: meter.burdened + Number(withOwnTools),
    series: withWork(meter.series, unfolded, withOwnTools),
  }
}

const countMessage = (meter: Meter, { seq, cost }: Placed): Meter => ({
  ...meter,
  messages: meter.messages + cost,
  sizes: withSize(meter.sizes, seq, cost),
})

/** The price that the log holds for a replace is that of the host which wrote it, and another host counts otherwise. */
function countReplace(meter: Meter, { from, message, hidden }: EntryOf<'replace'>): Meter {
  const { sizes, tokens: folded } = withoutSizes(meter.sizes, hidden)
  const swap = { folded, kept: message.cost }
  const next = countMessage({ ...meter, sizes, messages: meter.messages - folded }, message)
  if (typeof from !== 'object') return next
  if (from.kind === 'digest') return { ...next, trims: plus(meter.trims, swap) }
  const node = from.kind === 'summary' ? from.nodes[0] : 'node' in from ? from.node : undefined
  return node ? { ...next, nodes: withValue(meter.nodes, node, (before = NOTHING) => plus(before, swap)) } : next
}

function countSystem(meter: Meter, { was, length, withOwnTools }: EntryOf<'system'>): Meter {
  if (was === 'dropped') return { ...meter, updates: NO_PREFIX }
  if (was === 'rewritten' || meter.system.length === 0) return { ...meter, system: { length, withOwnTools } }
  return { ...meter, updates: { length: meter.updates.length + length, withOwnTools } }
}

function count(meter: Meter, entry: Entry): Meter {
  switch (entry.type) {
    case 'header':
      return { ...meter, header: { length: entry.length, withOwnTools: entry.withOwnTools } }
    case 'system':
      return countSystem(meter, entry)
    case 'response':
      return countRequest(meter, entry.message)
    case 'message':
    case 'result':
      return entry.message ? countMessage(meter, entry.message) : meter
    case 'replace':
      return countReplace(meter, entry)
    case 'delegated':
      // What a subagent inherits was saved, or spent, by its parent.
      return {
        ...emptyMeter,
        header: meter.header,
        system: meter.system,
        messages: meter.messages,
        sizes: meter.sizes,
        baseline: { ...emptyBaseline, window: meter.baseline.window, messages: meter.messages },
      }
    default:
      return meter
  }
}

/** Applies one entry. Returns the same object when no figure changes. */
export function measure(meter: Meter, entry: Entry): Meter {
  const counted = count(meter, entry)
  const baseline = followBaseline(counted.baseline, entry, prefixOf(counted), counted.messages)
  if (baseline === counted.baseline) return counted
  const didWork = baseline.unproven === null && (entry.type === 'response' || counted.baseline.unproven !== null)
  return { ...(didWork ? countAsWork(counted) : counted), baseline }
}

/** What the fold of one node did; zero if it was not folded. A shared summary counts for its first node. */
export const swapOf = (meter: Meter, id: string): Swap => valueAt(meter.nodes, id) ?? NOTHING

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
  const [context, unfolded] = pointOf(meter)
  const { requests, spared, extra } = meter
  const overhead = meter.burdened * ownPromptTokens
  return { requests, context, unfolded, spared, overhead, extra, saved: spared - overhead - extra }
}
