/** Plans the trimming of stale work that no closed node accounts for. */

import { isAbsorbed, isWithin } from '../../machines/index.ts'
import { isOwnTool } from '../protocol/contract.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Transcript, Unit } from '../state/transcript.ts'
import { digestNote } from '../text/digest.ts'
import { summaryNote } from '../text/summary.ts'
import { rangesOf, tokensOf, type Block, type Foldable } from './blocks.ts'
import { leaseIn } from './lease.ts'
import { closedRootsOf } from './node-fold.ts'
import { cacheMapOf } from './prompt-cache.ts'
import { replacing, type Replacement } from './replacement.ts'
import { firstToTrim, type Candidate } from './trim-policy.ts'

function digestOf(range: readonly Foldable[]): Replacement {
  const units = range.map((block) => block.unit)
  return replacing(range, digestNote(units, units.at(-1)?.owner ?? ''))
}

/** Prices each digest as the first of a trim, in one pass from the end of the context. */
function candidatesOf(
  digests: readonly Replacement[],
  blocks: readonly Block[],
  transcript: Transcript,
  leaseOf: (unit: Unit) => number,
): Candidate[] {
  const { places, end, size } = cacheMapOf(blocks, transcript)
  const startingAt = new Map(digests.map((digest) => [digest.range[0], digest]))
  const trimmed = new Set(digests.flatMap(({ range }) => range))
  const candidates: Candidate[] = []
  // What is not cached now will be by the next request, and a trim would then pay for it too.
  let relief = end - size
  let [removed, written, rent] = [0, 0, 0]
  for (const block of blocks.toReversed()) {
    if (!block.unit) continue
    if (leaseOf(block.unit) === 1) relief += block.tokens
    if (!trimmed.has(block)) continue
    const { start = 0, exit = 0 } = places.get(block) ?? {}
    if (start < end) removed += block.tokens
    rent += block.tokens * (transcript.responses - block.unit.position)
    const digest = startingAt.get(block)
    if (!digest) continue
    const { gain, range } = digest
    const tokens = tokensOf(range)
    written += tokens - gain
    candidates.push({ gain, age: rent / tokens, uncached: Math.max(0, end - exit - removed) + written, relief })
    rent = 0
  }
  return candidates.toReversed()
}

/**
 * A closed node's last response, which its fold could not take, with the node's result in it. A trim may take
 * it only by writing the summary that the fold did not.
 */
function summaryOf(state: SessionState, block: Foldable): Replacement[] {
  const { unit } = block
  const nodes = closedRootsOf(state, unit.shows)
  const isLeftover =
    nodes.some(({ id }) => isWithin(unit.owner, id)) && nodes.every(({ id }) => unit.shows.includes(id))
  return isLeftover ? [replacing([block], summaryNote(state, { nodes, plans: unit.plans }))] : []
}

/** The digests and late summaries to write now; none while trimming does not pay. */
export function planTrim(state: SessionState, blocks: readonly Block[], trimTokens: number): Replacement[] {
  const leaseOf = leaseIn(state, blocks)
  const holdsResult = (unit: Unit): boolean => unit.shows.some((id) => !isAbsorbed(state.tree, id))
  const holdsWork = (unit: Unit): boolean => unit.kind === 'group' && unit.calls.some(({ name }) => !isOwnTool(name))
  const ranges = rangesOf(blocks, (unit) => leaseOf(unit) <= 0 && !holdsResult(unit))
  const leftovers = rangesOf(
    blocks,
    (unit) => unit.shows.length > 0 && holdsWork(unit) && leaseOf(unit) <= 0 && holdsResult(unit),
  ).flat()
  if (tokensOf([...ranges.flat(), ...leftovers]) < trimTokens) return []
  const planned = [...ranges.map(digestOf), ...leftovers.flatMap((block) => summaryOf(state, block))]
  const startingAt = new Map(planned.filter(({ gain }) => gain > 0).map((each) => [each.range[0], each]))
  const digests = blocks.flatMap((block) => startingAt.get(block) ?? [])
  const candidates = candidatesOf(digests, blocks, state.transcript, leaseOf)
  return digests.slice(firstToTrim(candidates, trimTokens) ?? digests.length)
}
