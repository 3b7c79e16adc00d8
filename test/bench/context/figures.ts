/** Reduces runs to the figures that are reported. */

import type { Detour } from './detours.ts'
import { costOf, PRICES, sum } from './ledger.ts'
import type { Run } from './replay.ts'

/** One session under one arm, beside the same session on stock DSH. */
export interface Pair {
  name: string
  hasPlan: boolean
  /** How many responses were recorded. */
  steps: number
  run: Run
  stock: Run
}

export const MEASURES = {
  input: ({ bills }: Run) => sum(bills.map(({ input }) => input)),
  peak: ({ bills }: Run) => Math.max(...bills.map(({ input }) => input)),
  tenToOne: ({ bills }: Run) => costOf(bills, PRICES.tenToOne),
  flash: ({ bills }: Run) => costOf(bills, PRICES.flash),
}

/** Totals over the sessions: as ratios to stock DSH, for each 100 recorded requests, or as counts. */
export function figuresOf(pairs: readonly Pair[]) {
  const total = (count: (pair: Pair) => number) => sum(pairs.map(count))
  const ratio = (measure: (run: Run) => number) =>
    total(({ run }) => measure(run)) / total(({ stock }) => measure(stock))
  const rate = (counts: (detour: Detour) => boolean) =>
    (100 * total(({ run }) => run.detours.filter(counts).length)) / total(({ steps }) => steps)
  const saved = ({ run, stock }: Pair) => MEASURES.input(stock) - MEASURES.input(run)
  const claimed = ({ run }: Pair) => run.claimed ?? 0
  return {
    input: ratio(MEASURES.input),
    peak: ratio(MEASURES.peak),
    tenToOne: ratio(MEASURES.tenToOne),
    flash: ratio(MEASURES.flash),
    worstFlash: Math.max(...pairs.map(({ run, stock }) => MEASURES.flash(run) / MEASURES.flash(stock))),
    detours: rate(() => true),
    rereads: rate(({ by }) => by.includes('re-read')),
    written: total(({ run }) => run.written),
    lost: total(({ run }) => run.lost),
    invalid: total(({ run }) => run.invalid),
    extraCalls: total(({ run }) => run.bills.filter((bill) => bill.auxiliary).length),
    saved: total(saved),
    claimed: total(claimed),
    /** The most by which the stats of one session exceed its real saving, as a share of its stock input. */
    overstated: Math.max(...pairs.map((pair) => (claimed(pair) - saved(pair)) / MEASURES.input(pair.stock))),
  }
}
