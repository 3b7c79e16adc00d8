/** Where a run stands, as the command and the panel show it. */

import { standingOf, type Hold, type RunState, type Standing } from '../../machines/index.ts'

/** The holds that say only why no automatic round is sent. */
const OF_ROUNDS: readonly (Hold | null)[] = ['interrupted', 'capped', 'stalled']

/** With `autoContinue` off no round is sent anyway, so those holds are left out. */
export function shownStanding(run: RunState, autoContinue: boolean): Standing {
  const { busy, hold } = standingOf(run)
  return { busy, hold: autoContinue || !OF_ROUNDS.includes(hold) ? hold : null }
}
