/** Works out what the fold of some closed nodes takes out of the context. */

import { basename } from 'node:path'
import { closedRootOf, hasTag, isWithin, type TreeNode } from '../../machines/index.ts'
import { isOwnTool, TOOLS } from '../protocol/contract.ts'
import { filesNamedIn } from '../state/documents.ts'
import type { SessionState } from '../state/session-state.ts'
import { isAnswer, isNotice, type Call, type Unit } from '../state/units.ts'
import { isFoldable, rangesOf, tokensOf, unitsOf, type Block, type Foldable } from './blocks.ts'
import { isMiss } from './keep-policy.ts'
import { staysWhole, withLaterChanges } from './keeping.ts'
import { needsOf, type Counts, type Needs } from './needs.ts'

export interface Scope {
  readonly ranges: readonly (readonly Foldable[])[]
  /** The closed nodes, and any others whose outcome leaves with their work and so moves into their summary. */
  readonly nodes: readonly TreeNode[]
  readonly needs: Needs
}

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

/** A fold spares what the model has had to fetch again, and a file that the next node names. */
function sparedFor(next: TreeNode | undefined): Counts {
  const named = new Set(filesNamedIn(next ? `${next.title} ${next.detail}` : ''))
  return (use, path) => next !== undefined && (isMiss(use) || named.has(basename(path).toLowerCase()))
}

/**
 * A fold leaves to trimming the work ahead of a response that it spares, and a reminder ahead of all its work:
 * taking them would make the provider read again more than it saves.
 */
function withoutDearStart(ranges: Foldable[][], blocks: readonly Block[], spared: ReadonlySet<Block>): Foldable[][] {
  const [range = [], [following] = []] = ranges
  const [lead, ...rest] = range
  if (!lead) return ranges
  if (following && range.every(({ unit }) => unit.shows.length === 0)) {
    const between = blocks.slice(blocks.indexOf(lead), blocks.indexOf(following)).filter((block) => spared.has(block))
    if (tokensOf(between) * SPARED_WEIGHT > tokensOf(range)) return withoutDearStart(ranges.slice(1), blocks, spared)
  }
  return rest.length > 0 && isNotice(lead.unit, 'reminder') ? ranges.with(0, rest) : ranges
}

/** `next` became current as the nodes closed, and `lastResponse` is the one whose results were still unseen. */
export function scopeOf(
  state: SessionState,
  blocks: readonly Block[],
  closed: readonly TreeNode[],
  { next, lastResponse }: { readonly next: TreeNode | undefined; readonly lastResponse: number },
): Scope {
  /** The next plan needs the exploration that came before a dropped goal, so that is left to trimming. */
  const isWorkOf = (root: TreeNode, { owner, position }: Unit): boolean =>
    isWithin(owner, root.id) && !(hasTag(root, 'dropped') && position < state.commitments.plannedAt(root.id))
  const mayGo = (unit: Unit): boolean => !isAnswer(unit) && !wasUnseen(unit, lastResponse)
  const foldable = blocks.filter(isFoldable)
  const work = new Set(foldable.filter(({ unit }) => mayGo(unit) && closed.some((root) => isWorkOf(root, unit))))
  const inUse = needsOf(state, foldable, sparedFor(next))
  const needsWithout = (going: ReadonlySet<Block>): Needs =>
    withLaterChanges(inUse, foldable, (block) => going.has(block))
  const needs = needsWithout(work)
  const spared = new Set([...work].filter((block) => staysWhole(block, needs)))

  /** An older summary of a node that this one tells of leaves too, and may bring more nodes. */
  function gather(roots: readonly TreeNode[]): Scope {
    const isTold = (id: string): boolean => roots.some((root) => isWithin(id, root.id))
    const isOlder = ({ unit }: Foldable): boolean => unit.kind === 'own' && unit.shows.some(isTold) && mayGo(unit)
    const ranges = rangesOf(blocks, (block) => (work.has(block) && !spared.has(block)) || isOlder(block))
    const shown = unitsOf(ranges.flat()).flatMap((unit) => unit.shows)
    const nodes = closedRootsOf(state, [...roots.map(({ id }) => id), ...shown])
    if (nodes.length > roots.length) return gather(nodes)
    const taken = next ? withoutDearStart(ranges, blocks, spared) : ranges
    // A read that is left to trimming keeps the changes behind it.
    return { ranges: taken, nodes, needs: taken.length < ranges.length ? needsWithout(new Set(taken.flat())) : needs }
  }
  return gather(closed)
}
