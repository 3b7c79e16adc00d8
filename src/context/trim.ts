/** Plans the trimming of stale work that no closed node accounts for. */

import type { SessionState } from '../state/session-state.ts'
import { digestMessage } from '../text/digest.ts'
import { summaryMessage } from '../text/summary.ts'
import { isFoldable, linesInView, rangesOf, unitsOf, type Block, type Foldable } from './blocks.ts'
import { needsOf } from './needs.ts'
import { staysWhole, withLaterChanges } from './keeping.ts'
import { closedRootsOf } from './fold-scope.ts'
import { isWorthMaking, quotesIn, replacing, type Replacement } from './replacement.ts'
import { holdsResult, isSettled, staleBlocks } from './staleness.ts'
import { bestStart } from './trim-policy.ts'
import { candidatesOf, type Selection } from './trim-prices.ts'

/** A digest for each range, and a late summary for each block that holds a result. */
function replacementsOf(state: SessionState, blocks: readonly Block[], { goes, needs }: Selection): Replacement[] {
  const listed = linesInView(blocks.filter((block) => !goes.has(block)))
  const results = blocks.filter(isFoldable).filter((block) => goes.has(block) && holdsResult(state, block.unit))
  const summaries = results.map((block) => {
    const nodes = closedRootsOf(state, block.unit.shows)
    return replacing(
      [block],
      summaryMessage(state, { nodes, folded: [[block.unit]], quotes: quotesIn([block], needs), listed }),
    )
  })
  // The latest digest has first claim to a line.
  const ranges = rangesOf(blocks, (block) => goes.has(block) && !results.includes(block)).toReversed()
  const digests = ranges.map((range) =>
    replacing(range, digestMessage(state, unitsOf(range), quotesIn(range, needs), listed)),
  )
  return [...summaries, ...digests].filter(isWorthMaking)
}

/** The digests and late summaries to write now; none while trimming does not pay. */
export function planTrim(state: SessionState, blocks: readonly Block[], trimTokens: number): Replacement[] {
  const foldable = blocks.filter((block, at): block is Foldable => isFoldable(block) && !isSettled(blocks, at))
  const stale = staleBlocks(state, foldable)
  if (stale.size === 0) return []
  const inUse = needsOf(state, foldable)
  /** A read that stays, also for being ahead of the start, keeps the changes behind it. */
  function selectFrom(at: number): Selection {
    const open = at === 0 ? stale : new Set(blocks.slice(at).filter((block) => stale.has(block)))
    const needs = withLaterChanges(inUse, foldable, (block) => open.has(block))
    return { needs, goes: new Set(foldable.filter((block) => open.has(block) && !staysWhole(block, needs))) }
  }
  const start = bestStart(candidatesOf(state, blocks, selectFrom(0)), trimTokens, state.transcript.responses)
  if (!start) return []
  const replacements = replacementsOf(state, blocks, selectFrom(start.at))
  // The price was worked out from estimates. If they were far off, the trim does not pay.
  const gain = replacements.reduce((sum, each) => sum + each.gain, 0)
  return gain >= Math.max(trimTokens, start.gain / 2) ? replacements : []
}
