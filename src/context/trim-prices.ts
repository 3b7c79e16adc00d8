/** Works out what a trim would gain and cost from each place at which it could start, without writing any digest. */

import { nearsCompaction } from '../host/compaction.ts'
import { prefixOf } from '../state/meter.ts'
import type { SessionState } from '../state/session-state.ts'
import { isNotice } from '../state/units.ts'
import { quotedSize } from '../text/calls.ts'
import { fadingOf, indexTokensOf } from '../text/index-budget.ts'
import { isFoldable, tokensOf, type Block, type Foldable } from './blocks.ts'
import { RECENT_RESPONSES } from './keep-policy.ts'
import { neededTokens } from './keeping.ts'
import { type Needs } from './needs.ts'
import { cacheMapOf } from './prompt-cache.ts'
import { holdsResult } from './staleness.ts'
import { carriedBy, type Candidate } from './trim-policy.ts'

/** A trim waits for work that will be stale within this many responses, rather than pay to keep it. */
const LOOK_AHEAD = 6
/** About the size of a digest that lists nothing. */
const BARE_DIGEST = 20

/** The blocks that a trim would replace, and the calls in them that it would quote. */
export interface Selection {
  readonly goes: ReadonlySet<Block>
  readonly needs: Needs
}

/** About how many tokens of a block would be left in the message that replaces it. A reminder is said again. */
function remainsOf(state: SessionState, block: Foldable, needs: Needs): number {
  const { unit, tokens, loggedAt } = block
  const { responses } = state.transcript
  if (isNotice(unit, 'reminder')) return tokens
  const needed = neededTokens(block, needs)
  if (unit.kind === 'group') return Math.min(tokens, needed + indexTokensOf(tokens - needed, responses - unit.position))
  const index = unit.calls.reduce((left, call) => Math.max(0, left - quotedSize(call)), tokens)
  return Math.min(tokens, needed + index * (holdsResult(state, unit) ? 1 : fadingOf(responses - loggedAt)))
}

/** A candidate for each block that may go, with its place `at` among the blocks. It takes one pass from the end. */
export function candidatesOf(
  state: SessionState,
  blocks: readonly Block[],
  { goes, needs }: Selection,
): (Candidate & { at: number })[] {
  const {
    meter,
    transcript: { responses },
  } = state
  const { places, end, size } = cacheMapOf(blocks, responses)
  // The host's compaction would spoil the cache too, and take the person's words with it.
  const isFree = nearsCompaction(prefixOf(meter) + size, meter.baseline.window)
  // Where the host has appended changes to the system prompt, any rewrite makes the provider read everything again.
  const spoilsAll = meter.updates.length > 0
  // New work takes the place of what goes stale: next the results that are not cached yet, and then as much as lately.
  const lately = tokensOf(blocks.filter(({ unit }) => unit?.kind === 'group' && responses - unit.position < LOOK_AHEAD))
  let [staleNext, staleSoon] = [end - size, -lately]
  let [gain, carried, removed, written] = [0, 0, 0, 0]
  const candidates = []
  for (let at = blocks.length - 1; at >= 0; at -= 1) {
    const block = blocks[at]
    const place = places[at]
    if (!block || !place || !isFoldable(block)) continue
    const age = responses - block.unit.position
    if (!goes.has(block)) {
      if (age >= RECENT_RESPONSES && block.unit.calls.length === 0) continue
      const stay = Math.max(RECENT_RESPONSES - age, ...block.unit.calls.map((call) => Math.ceil(needs.get(call) ?? 0)))
      if (stay === 1) staleNext += block.tokens
      if (stay >= 1 && stay <= LOOK_AHEAD) staleSoon += block.tokens
      continue
    }
    const endsRange = !goes.has(blocks[at + 1] ?? block)
    const remains = remainsOf(state, block, needs) + (endsRange && block.unit.kind === 'group' ? BARE_DIGEST : 0)
    gain += block.tokens - remains
    carried += carriedBy(block.tokens - remains, age)
    if (place.start < end) [removed, written] = [removed + block.tokens, written + remains]
    const spoilt = spoilsAll ? prefixOf(meter) + end : end - place.exit
    const uncached = isFree ? 0 : Math.max(0, spoilt - removed) + written
    candidates.push({ at, gain, carried, uncached, falling: isFree ? 0 : Math.max(staleNext, staleSoon / LOOK_AHEAD) })
  }
  return candidates
}
