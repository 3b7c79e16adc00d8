/** Which units a trim may take, leaving aside the calls in them that are still needed. */

import { isAbsorbed, lineageOf } from '../../machines/index.ts'
import { isWork } from '../host/work-tools.ts'
import type { SessionState } from '../state/session-state.ts'
import { isAnswer, isNotice, outlinesOpenGoal, type Unit } from '../state/units.ts'
import { unitsOf, type Block, type Foldable } from './blocks.ts'
import { RECENT_ANSWERS, RECENT_GOALS, RECENT_RESPONSES } from './keep-policy.ts'
import { closedRootsOf } from './fold-scope.ts'

/** Whether a unit shows an outcome that nothing has taken the place of. */
export function holdsResult({ tree }: SessionState, { shows }: Unit): boolean {
  if (shows.length === 0) return false
  const recent = [tree.goal, ...tree.earlier.slice(1 - RECENT_GOALS)].map((goal) => goal?.id)
  return shows.some((id) => recent.includes(lineageOf(id)[0]) && !isAbsorbed(tree, id))
}

/** No message of ours that says anything is as small as this. */
const BARE_TOKENS = 30

/** Whether a block is a bare stub between two messages that stay. Nothing is left to trim, and a long session has many. */
export function isSettled(blocks: readonly Block[], at: number): boolean {
  const { unit, tokens = 0 } = blocks[at] ?? {}
  return unit?.kind === 'own' && tokens <= BARE_TOKENS && !blocks[at - 1]?.unit && !blocks[at + 1]?.unit
}

/** One that holds a result is stale only for the work beside it, and goes into a summary of that result. */
export function staleBlocks(state: SessionState, blocks: readonly Foldable[]): Set<Block> {
  const { responses, answers } = state.transcript
  const outline = unitsOf(blocks).findLast((unit) => isNotice(unit, 'outline') && outlinesOpenGoal(unit, state.tree))
  function isStale({ unit }: Foldable): boolean {
    if (responses - unit.position < RECENT_RESPONSES || unit === outline) return false
    if (unit.kind === 'group' && isAnswer(unit)) return unit.answersBefore < answers - RECENT_ANSWERS
    return !holdsResult(state, unit) || (unit.calls.some(isWork) && closedRootsOf(state, unit.shows).length > 0)
  }
  return new Set(blocks.filter(isStale))
}
