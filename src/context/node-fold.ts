/** Plans the fold of the nodes that closed between two requests. */

import { findNode, isWithin } from '../../machines/index.ts'
import type { DueFold } from '../state/outcomes.ts'
import type { SessionState } from '../state/session-state.ts'
import { digestMessage, stubMessage } from '../text/digest.ts'
import { summaryMessage } from '../text/summary.ts'
import { linesInView, unitsOf, type Block } from './blocks.ts'
import { closedRootsOf, scopeOf } from './fold-scope.ts'
import { isWorthMaking, quotesIn, replacing, type Replacement } from './replacement.ts'

/** The replacements for one fold, summary first, or none when they would not shrink the context. */
export function planNodeFold(state: SessionState, blocks: readonly Block[], fold: DueFold): Replacement[] {
  const { tree, commitments, outcomes } = state
  // A node whose parent has closed since then is part of the parent's fold.
  const closed = closedRootsOf(state, fold.ids).filter(({ id }) => fold.ids.includes(id))
  const [first] = closed
  if (!first) return []
  const next = findNode(tree, fold.current ?? '')
  const { ranges, nodes, needs } = scopeOf(state, blocks, closed, { next, lastResponse: fold.lastResponse })
  const [last, folded] = [ranges.at(-1), ranges.map(unitsOf)]
  // With no new work, the summary of a reopened node would take the old one's place, ahead of the reason to reopen it.
  const isOld = folded
    .flat()
    .every(({ kind, position }) => kind === 'own' && position < commitments.reopenedAt(first.id))
  if (!last || isOld) return []

  const leaving = new Set<Block>(ranges.flat())
  const listed = linesInView(blocks.filter((block) => !leaving.has(block)))
  const digested = folded.filter((_, at) => ranges[at] !== last && quotesIn(ranges[at] ?? [], needs).length > 0)
  const parts = { nodes, folded, digested, quotes: quotesIn(last, needs), listed, sequel: { current: next } }
  const summary = replacing(last, summaryMessage(state, parts))
  const others = ranges.slice(0, -1).map((range) => {
    const quotes = quotesIn(range, needs)
    return replacing(
      range,
      quotes.length > 0
        ? digestMessage(state, unitsOf(range), quotes, listed)
        : stubMessage(state, unitsOf(range), first.id),
    )
  })
  const replacements = [summary, ...others.filter(isWorthMaking)]
  // An unread outcome must be told anyway, and a notice beside the work would be longer than the summary.
  const isNews = outcomes.tagged('owed').some((id) => closed.some((root) => isWithin(id, root.id)))
  return isNews || replacements.reduce((sum, { gain }) => sum + gain, 0) > 0 ? replacements : []
}
