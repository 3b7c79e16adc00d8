/** The reply to `/task-tree stats`. */

import { goalsOf, walk } from '../../machines/index.ts'
import { LIMITS } from '../protocol/contract.ts'
import { totalsOf, type Swap } from '../state/meter.ts'
import type { SessionState } from '../state/session-state.ts'
import { clip, count, lines, number, rowsThatFit } from '../protocol/strings.ts'
import { OWN_PROMPT_TOKENS } from './definitions.ts'

const MAX_TITLE = 60
/** What the reply keeps free for the lines around its rows. */
const RESERVE = 1000

const balance = (tokens: number): string => `${tokens < 0 ? 'lost' : 'saved'} ${number(Math.abs(tokens))}`

const swapText = ({ folded, kept }: Swap): string =>
  folded === 0
    ? 'no fold of its own, saved 0'
    : `folded ${number(folded)}, kept ${number(kept)}, ${balance(folded - kept)}`

export function statsText({ tree, meter, folds }: SessionState): string {
  const totals = totalsOf(meter, OWN_PROMPT_TOKENS)
  const closed = goalsOf(tree)
    .toReversed()
    .flatMap((goal) => [...walk(goal)].filter((node) => node.outcome))
  const rowOf = ({ id, title }: (typeof closed)[number]): string =>
    `${id} ${clip(title, MAX_TITLE)}: ${swapText(folds.of(id))}`
  const rows = rowsThatFit(closed.values().map(rowOf), LIMITS.reply - RESERVE)
  return lines(
    `Context now: ${number(totals.context)} tokens; unfolded it would be ${number(totals.unfolded)}.`,
    `Input tokens over ${count(totals.requests, 'request')}: ${balance(totals.saved)}.`,
    `Folds and trims kept out ${number(Math.max(0, totals.spared))}; the plugin's prompt, calls and messages added ${number(totals.overhead - Math.min(0, totals.spared))}.`,
    totals.extra > 0 &&
      `Requests that only moved the tree, fetched something again or were refused cost ${number(totals.extra)}.`,
    ...rows,
    rows.length < closed.length && `… and ${count(closed.length - rows.length, 'more closed node')}.`,
    meter.trims.folded > 0 && `Trims: ${swapText(meter.trims)}`,
    "Tokens are DSH's estimate: four characters each. The saving is against a run with DSH's own compaction.",
  )
}
