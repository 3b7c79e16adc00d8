/** Plans the trimming of stale work that no closed node accounts for. */

import { isAbsorbed, lineageOf } from '../../machines/index.ts'
import { textOf } from '../host/content.ts'
import { isWork } from '../host/work-tools.ts'
import type { SessionState } from '../state/session-state.ts'
import { isAnswer, isNotice, outlinesOpenGoal, type Unit } from '../state/units.ts'
import { fadingOf, indexTokensOf } from '../text/index-budget.ts'
import { digestMessage } from '../text/digest.ts'
import { summaryMessage } from '../text/summary.ts'
import { isFoldable, rangesOf, tokensOf, unitsOf, type Block, type Foldable } from './blocks.ts'
import { RECENT_ANSWERS, RECENT_RESPONSES } from './keep-policy.ts'
import { neededTokens, needsOf, staysWhole, withLaterChanges, type Needs } from './needs.ts'
import { closedRootsOf, isWorthMaking } from './node-fold.ts'
import { cacheMapOf } from './prompt-cache.ts'
import { quotesIn, replacing, type Replacement } from './replacement.ts'
import { bestStart, type Candidate } from './trim-policy.ts'

/** The results of these latest goals stay. */
const RECENT_GOALS = 3
/** A trim waits for work that will be stale within this many responses, rather than pay to keep it. */
const LOOK_AHEAD = 6
/** Older work was mostly kept because it was needed, so only this many requests count as having carried it in vain. */
const MAX_CARRIED = 15
/** About the size of a digest that lists nothing. */
const BARE_DIGEST = 20

/** Whether a unit shows an outcome that nothing has taken the place of. */
function holdsResult({ tree }: SessionState, { shows }: Unit): boolean {
  if (shows.length === 0) return false
  const recent = [tree.goal, ...tree.earlier.slice(1 - RECENT_GOALS)].map((goal) => goal?.id)
  return shows.some((id) => recent.includes(lineageOf(id)[0]) && !isAbsorbed(tree, id))
}

/** Whether a unit is free to go, were it not for the calls in it. One with a result goes only into a summary of it. */
function isStale(state: SessionState, unit: Unit): boolean {
  const { responses, answers } = state.transcript
  if (responses - unit.position < RECENT_RESPONSES) return false
  if (unit.kind === 'group' && isAnswer(unit)) return unit.answersBefore < answers - RECENT_ANSWERS
  if (isNotice(unit, 'outline')) return !outlinesOpenGoal(unit, state.tree)
  if (!holdsResult(state, unit)) return true
  return unit.calls.some(isWork) && closedRootsOf(state, unit.shows).length > 0
}

/** About how many tokens of a block would be left in the message that replaces it. */
function remainsOf(state: SessionState, block: Foldable, needs: Needs): number {
  const { unit, tokens, loggedAt } = block
  const { responses } = state.transcript
  if (isNotice(unit, 'reminder')) return tokens
  const needed = neededTokens(block, needs)
  if (unit.kind === 'group') return Math.min(tokens, needed + indexTokensOf(tokens - needed, responses - unit.position))
  const index = tokens - neededTokens(block, new Map(unit.calls.map((call) => [call, 1])))
  return Math.min(tokens, needed + Math.max(0, index) * (holdsResult(state, unit) ? 1 : fadingOf(responses - loggedAt)))
}

/** Prices each block that may go as the first of a trim, in one pass from the end of the context. */
function candidatesOf(
  state: SessionState,
  blocks: readonly Block[],
  goes: ReadonlySet<Block>,
  needs: Needs,
): (Candidate & { at: number })[] {
  const { responses } = state.transcript
  const { places, end, size } = cacheMapOf(blocks, responses)
  // On hosts that append changes to the system prompt, any rewrite makes the provider read everything again.
  const prefix = state.meter.updates.tokens > 0 && end > 0 ? state.meter.system.tokens : undefined
  const candidates = []
  // New work takes the place of what goes stale: next the results that are not cached yet, and later about as much as lately.
  const lately = tokensOf(blocks.filter(({ unit }) => unit?.kind === 'group' && responses - unit.position < LOOK_AHEAD))
  let [cheaperNext, cheaperSoon] = [end - size, -lately]
  let [gain, carried, removed, written] = [0, 0, 0, 0]
  for (let at = blocks.length - 1; at >= 0; at -= 1) {
    const [block, { start = 0, exit = 0 } = {}] = [blocks[at], places[at]]
    if (!block || !isFoldable(block)) continue
    const age = responses - block.unit.position
    if (!goes.has(block)) {
      const stay = Math.max(RECENT_RESPONSES - age, ...block.unit.calls.map((call) => Math.ceil(needs.get(call) ?? 0)))
      if (stay === 1) cheaperNext += block.tokens
      if (stay >= 1 && stay <= LOOK_AHEAD) cheaperSoon += block.tokens
      continue
    }
    const opensRange = !goes.has(blocks[at + 1] ?? block)
    const remains = remainsOf(state, block, needs) + (opensRange && block.unit.kind === 'group' ? BARE_DIGEST : 0)
    gain += block.tokens - remains
    carried += (block.tokens - remains) * Math.min(age, MAX_CARRIED)
    if (start < end) [removed, written] = [removed + block.tokens, written + remains]
    const reread = prefix === undefined ? end - exit : end + prefix
    candidates.push({
      at,
      gain,
      carried,
      uncached: Math.max(0, reread - removed) + written,
      falling: Math.max(cheaperNext, cheaperSoon / LOOK_AHEAD),
    })
  }
  return candidates
}

/** What stands in place of a range: a digest, and a late summary for each block in it that holds a result. */
function replacementsOf(
  state: SessionState,
  blocks: readonly Block[],
  goes: ReadonlySet<Block>,
  needs: Needs,
): Replacement[] {
  const staying = blocks.filter((block) => block.unit?.kind === 'own' && !goes.has(block))
  const listed = new Set(
    staying.flatMap(({ messages }) => messages.flatMap(({ content }) => textOf(content).split('\n'))),
  )
  const results = blocks.filter(isFoldable).filter((block) => goes.has(block) && holdsResult(state, block.unit))
  const summaries = results.map((block) => {
    const parts = {
      nodes: closedRootsOf(state, block.unit.shows),
      folded: [[block.unit]],
      quotes: quotesIn([block], needs),
    }
    return replacing([block], summaryMessage(state, parts))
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
  const foldable = blocks.filter(isFoldable)
  const stale = new Set<Block>(foldable.filter(({ unit }) => isStale(state, unit)))
  const inUse = needsOf(
    state,
    foldable.flatMap(({ unit }) => unit.calls),
  )
  const planFrom = (from: number): { needs: Needs; goes: Set<Block> } => {
    const open = new Set(blocks.slice(from).filter((block) => stale.has(block)))
    const needs = withLaterChanges(inUse, foldable, (block) => open.has(block))
    return { needs, goes: new Set(foldable.filter((block) => open.has(block) && !staysWhole(block, needs))) }
  }
  const all = planFrom(0)
  const start = bestStart(candidatesOf(state, blocks, all.goes, all.needs), trimTokens, state.transcript.responses)
  if (!start) return []
  // A read that stays ahead of the start keeps the changes behind it.
  const { goes, needs } = planFrom(start.at)
  const replacements = replacementsOf(state, blocks, goes, needs)
  const gain = replacements.reduce((sum, each) => sum + each.gain, 0)
  return gain >= Math.max(trimTokens, start.gain / 2) ? replacements : []
}
