/**
 * Finds where turns end, also where the log does not say. A step that ends with no response ends its turn. When that
 * is because Stop came before the provider's first byte, a log of DSH 0.1 has no ending at all, unless
 * `keepStopsLoggable` was there. Any other cause is logged next, and then takes the place of the Stop that was presumed.
 */

import type { Entry, EntryOf } from './entry.ts'

/** Plain JSON. `before` is the caller's state ahead of a presumed Stop, kept for one entry. */
export type StopWatch<State> = 'idle' | 'asking' | { readonly before: State }

/** A turn's ending, and the state to which it applies. */
export interface Ending<State> {
  readonly how: EntryOf<'turnEnded'>['how']
  readonly from: State
}

/** The ending that an entry stands for, if any. `state` is what the caller has made of the entries before. */
export function endingAt<State>(watch: StopWatch<State>, entry: Entry, state: State): Ending<State> | undefined {
  if (entry.type === 'turnEnded') return { how: entry.how, from: typeof watch === 'object' ? watch.before : state }
  return entry.type === 'stepEnded' && watch === 'asking' ? { how: 'stopPressed', from: state } : undefined
}

/** The watch after that entry. */
export function watchAfter<State>(watch: StopWatch<State>, entry: Entry, state: State): StopWatch<State> {
  if (entry.type === 'stepStarted') return 'asking'
  if (watch !== 'asking' || entry.type === 'response') return 'idle'
  return entry.type === 'stepEnded' ? { before: state } : watch
}
