/** Plans the fold of the nodes that closed between two requests. */

import { basename } from 'node:path'
import { closedRootOf, findNode, hasTag, isWithin, type TreeNode } from '../../machines/index.ts'
import { isOwnTool, TOOLS } from '../protocol/contract.ts'
import { filesNamedIn } from '../state/documents.ts'
import type { DueFold } from '../state/outcomes.ts'
import type { SessionState } from '../state/session-state.ts'
import { isAnswer, isNotice, type Call, type Unit } from '../state/units.ts'
import { digestMessage } from '../text/digest.ts'
import { stubMessage } from '../text/messages.ts'
import { summaryMessage } from '../text/summary.ts'
import { isFoldable, rangesOf, tokensOf, unitsOf, type Block, type Foldable } from './blocks.ts'
import { needsOf, staysWhole, withLaterChanges, type Needs } from './needs.ts'
import { quotesIn, replacing, type Replacement } from './replacement.ts'

/** Reading a token again costs as much as carrying it for twenty requests, and a trim is due within about five. */
const SPARED_WEIGHT = 4

/** The highest closed node above each id, once each. */
export const closedRootsOf = ({ tree }: SessionState, ids: readonly string[]): TreeNode[] => [
  ...new Set(ids.flatMap((id) => closedRootOf(tree, id) ?? [])),
]

/** Whether the summary says what a reply said. It does not say that a call was refused, or what a recall found. */
const isRestated = ({ name, outcome }: Call): boolean => isOwnTool(name) && name !== TOOLS.recall && !outcome?.failed

/** Whether a unit holds results that the model had not seen when the nodes closed. */
function wasUnseen(unit: Unit, lastResponse: number): boolean {
  if (unit.position < lastResponse) return false
  return unit.kind === 'group' ? !unit.calls.every(isRestated) : unit.label.kind === 'digest'
}

/** A fold spares a file that the model has had to fetch again, or that the next node names. */
function needsAcross(state: SessionState, blocks: readonly Foldable[], next: TreeNode | undefined): Needs {
  const named = new Set(filesNamedIn(next ? `${next.title} ${next.detail}` : ''))
  const calls = blocks.flatMap(({ unit }) => unit.calls)
  return needsOf(
    state,
    calls,
    (use, path) => next !== undefined && (use === 'missed' || named.has(basename(path).toLowerCase())),
  )
}

/**
 * A fold leaves to trimming the work ahead of a response that it spares, and a reminder ahead of all
 * its work: taking them would make the provider read again more than it saves.
 */
function withoutDearStart(
  ranges: Foldable[][],
  blocks: readonly Block[],
  isSpared: (block: Block) => boolean,
): Foldable[][] {
  const [range = [], following] = ranges
  const [lead, ...rest] = range
  if (!lead) return ranges
  if (following?.[0] && range.every(({ unit }) => unit.shows.length === 0)) {
    const spared = blocks.slice(blocks.indexOf(lead), blocks.indexOf(following[0])).filter(isSpared)
    if (tokensOf(spared) * SPARED_WEIGHT > tokensOf(range)) return withoutDearStart(ranges.slice(1), blocks, isSpared)
  }
  return rest.length > 0 && isNotice(lead.unit, 'reminder') ? ranges.with(0, rest) : ranges
}

/** The replacements for one fold, summary first, or none when they would not shrink the context. */
export function planNodeFold(state: SessionState, blocks: readonly Block[], fold: DueFold): Replacement[] {
  const { tree, commitments, outcomes } = state
  // A node whose parent has closed since then is part of the parent's fold.
  const closed = closedRootsOf(state, fold.ids).filter(({ id }) => fold.ids.includes(id))
  const [first] = closed
  if (!first) return []
  const next = findNode(tree, fold.current ?? '')

  /** The next plan needs the exploration that came before a dropped goal, so that is left to trimming. */
  const isWorkOf = (root: TreeNode, { owner, position }: Unit): boolean =>
    isWithin(owner, root.id) && !(hasTag(root, 'dropped') && position < commitments.plannedAt(root.id))
  const isWork = ({ unit }: Foldable): boolean => closed.some((root) => isWorkOf(root, unit))
  const mayGo = ({ unit }: Foldable): boolean => !isAnswer(unit) && !wasUnseen(unit, fold.lastResponse)
  const foldable = blocks.filter(isFoldable)
  const needs = withLaterChanges(needsAcross(state, foldable, next), foldable, (block) => isWork(block) && mayGo(block))

  /** Other nodes' outcomes that would leave with this work move into its summary, and their older summaries leave too. */
  function gather(roots: readonly TreeNode[]): { ranges: Foldable[][]; nodes: TreeNode[] } {
    const isTold = (id: string): boolean => roots.some((root) => isWithin(id, root.id))
    const belongs = (block: Foldable): boolean =>
      isWork(block) || (block.unit.kind === 'own' && block.unit.shows.some(isTold))
    const ranges = rangesOf(blocks, (block) => belongs(block) && mayGo(block) && !staysWhole(block, needs))
    const shown = unitsOf(ranges.flat()).flatMap((unit) => unit.shows)
    const nodes = closedRootsOf(state, [...roots.map(({ id }) => id), ...shown])
    return nodes.length > roots.length ? gather(nodes) : { ranges, nodes }
  }

  const { ranges: gathered, nodes } = gather(closed)
  const isSpared = (block: Block): boolean =>
    isFoldable(block) && isWork(block) && mayGo(block) && staysWhole(block, needs)
  const ranges = next ? withoutDearStart(gathered, blocks, isSpared) : gathered
  const last = ranges.pop()
  // A summary in the place of a reopened node's earlier one would come before the reason for reopening it.
  if (
    !last ||
    gathered
      .flat()
      .concat(last)
      .every(({ unit }) => unit.kind === 'own' && unit.position < commitments.reopenedAt(first.id))
  )
    return []
  const folded = [...ranges, last].map(unitsOf)
  const summary = replacing(
    last,
    summaryMessage(state, { nodes, folded, quotes: quotesIn(last, needs), sequel: { current: next } }),
  )
  const others = ranges.flatMap((range) => {
    const quotes = quotesIn(range, needs)
    const own = quotes.length > 0 ? digestMessage(state, unitsOf(range), quotes, new Set()) : stubMessage(first.id)
    return replacing(range, own)
  })
  const replacements = [summary, ...others.filter(isWorthMaking)]
  // An unread outcome must be told anyway, and a notice beside the work would be longer than the summary.
  const isNews = outcomes.tagged('owed').some((id) => closed.some((root) => isWithin(id, root.id)))
  return isNews || replacements.reduce((sum, { gain }) => sum + gain, 0) > 0 ? replacements : []
}

/** A replacement that gains nothing is made only to take a file away together with its changes. */
export const isWorthMaking = ({ gain, range }: Replacement): boolean =>
  gain > 0 || unitsOf(range).some((unit) => unit.kind === 'group' && unit.calls.some(({ files }) => files.length > 0))
