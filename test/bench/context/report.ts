/** The benchmark's tables and chart. */

import { table } from '../table.ts'
import { ARMS, type Arm } from './arms.ts'
import { chartOf } from './chart.ts'
import type { Lack } from './detours.ts'
import { figuresOf, MEASURES, type Pair } from './figures.ts'
import { sum } from './ledger.ts'
import type { Run } from './replay.ts'
import { PARTS } from './shares.ts'

/** Each arm's sessions, in the same order. */
export type Results = Map<Arm, Pair[]>

const RATIOS = ['Input', 'Peak', 'Cost 10:1', 'Cost Flash']
const DETOURS = 'Detours (re-reads)'
const NAMED_LACKS = 5

const ratio = (value: number): string => value.toFixed(3)
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`
const thousands = (tokens: number): string => `${Math.round(tokens / 1000).toLocaleString('en-US')}k`

function armRow(name: string, pairs: Pair[]): string[] {
  const { input, peak, tenToOne, flash, worstFlash, detours, rereads, lost, invalid, extraCalls } = figuresOf(pairs)
  return [
    name,
    ...[input, peak, tenToOne, flash, worstFlash].map(ratio),
    `${detours.toFixed(2)} (${rereads.toFixed(2)})`,
    ...[lost, invalid, extraCalls].map(String),
  ]
}

export function armsTable(results: Results): string {
  const rows = [...results].flatMap(([arm, pairs]) => {
    const kinds = Map.groupBy(pairs, ({ hasPlan }) => (hasPlan ? 'with a plan' : 'with no plan'))
    const parts = arm === ARMS.defaults && kinds.size > 1 ? [...kinds.keys()].toSorted() : []
    const partRow = (kind) => armRow(`… in the ${kinds.get(kind)!.length} sessions ${kind}`, kinds.get(kind)!)
    return [armRow(arm.name, pairs), ...parts.map(partRow)]
  })
  const lost = `Human messages lost, of ${figuresOf([...results.values()][0]).written}`
  return table(['Arm', ...RATIOS, 'Worst session, Flash', DETOURS, lost, 'Invalid requests', 'Extra model calls'], rows)
}

/** The dearest session comes first. */
export function sessionsTable(pairs: Pair[]): string {
  const rows = pairs
    .map((pair) => ({ ...pair, own: figuresOf([pair]) }))
    .toSorted((a, b) => b.own.flash - a.own.flash)
    .map(({ name, hasPlan, steps, run, stock, own }) => [
      name,
      hasPlan ? 'yes' : 'no',
      `${steps}`,
      thousands(MEASURES.peak(stock)),
      ...[own.input, own.peak, own.tenToOne, own.flash].map(ratio),
      `${run.detours.length} (${Math.round((own.rereads * steps) / 100)})`,
      ...[own.saved, own.claimed].map(thousands),
      percent(own.overstated),
    ])
  return table(['Session', 'Plan', 'Requests', 'Stock peak', ...RATIOS, DETOURS, 'Saved', 'Stats say', 'Over'], rows)
}

const lackText = ({ kind, what, source }: Lack): string =>
  `${kind} ${what} (${source ? `${source.tool}, age ${source.age}` : 'said'})`

/** One line for each detour. An age counts responses since the call that showed what was lacking. */
export const detourLines = (pairs: Pair[]): string =>
  pairs
    .flatMap(({ name, run }) =>
      run.detours.map(({ step, by, lacks }) => {
        const texts = [...new Set(lacks.map(lackText))]
        const more = texts.length > NAMED_LACKS ? [`${texts.length - NAMED_LACKS} more`] : []
        return `${name} step ${step} ${by.join('+')}: ${[...texts.slice(0, NAMED_LACKS), ...more].join('; ')}`
      }),
    )
    .join('\n')

export function sharesTable(pairs: Pair[]): string {
  const total = (count: (pair: Pair) => number) => sum(pairs.map(count))
  const [own, stock] = [total(({ run }) => MEASURES.input(run)), total(({ stock }) => MEASURES.input(stock))]
  const rows = Object.entries(PARTS).map(([part, name]) => {
    const tokens = total(({ run }) => run.shares[part])
    return [name, percent(tokens / own), ratio(tokens / stock)]
  })
  return table(['Part of the input', 'Share', 'Ratio to stock input'], rows)
}

export function statsLine(pairs: Pair[]): string {
  const { saved, claimed, overstated } = figuresOf(pairs)
  return `\`/task-tree stats\` says that ${thousands(claimed)} tokens were saved, which is ${ratio(claimed / saved)} of the real ${thousands(saved)}. Its worst overstatement is ${percent(overstated)} of a session's stock input.`
}

/** Charts the session whose saving is the median one, so that the picture is typical and not the best. */
export function chartOfMedian(results: Results, arms: Arm[]): string {
  const pairs = results.get(arms.at(-1)!)!
  const input = (index: number) => figuresOf([pairs[index]]).input
  const median = [...pairs.keys()].toSorted((a, b) => input(a) - input(b))[Math.floor(pairs.length / 2)]
  const sizesOf = ({ bills }: Run) => bills.flatMap((bill) => (bill.auxiliary ? [] : bill.input))
  const lines = arms.map((arm) => ({ name: arm.name, sizes: sizesOf(results.get(arm)![median].run) }))
  const subtitle = `Replay of ${pairs[median].name}, the session with the median saving of ${pairs.length}. It does not measure task success.`
  return chartOf('Tokens in each request', subtitle, lines)
}
