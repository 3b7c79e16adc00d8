/** Plans the fold of the nodes that closed between two requests. */

import { closedRootOf, findNode, isWithin, type TreeNode } from '../../machines/index.ts'
import { isOwnTool, TOOLS } from '../protocol/contract.ts'
import type { DueFold } from '../state/outcomes.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Call, Unit } from '../state/transcript.ts'
import { stubNote } from '../text/notes.ts'
import { summaryNote } from '../text/summary.ts'
import { rangesOf, type Block, type Foldable } from './blocks.ts'
import { replacing, type Replacement } from './replacement.ts'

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

/** The replacements for one fold, summary first, or none when they would not shrink the context. */
export function planNodeFold(
  state: SessionState,
  blocks: readonly Block[],
  { ids, lastResponse, current }: DueFold,
): Replacement[] {
  const { tree } = state
  // A node whose parent has closed since then is part of the parent's fold.
  const closed = ids.filter((id) => closedRootOf(tree, id)?.id === id)
  const isClosed = (id: string): boolean => closed.some((root) => isWithin(id, root))
  const { ranges, units, nodes } = gather(closed)
  const last = ranges.pop()
  const [first] = closed
  if (!last || !first) return []

  /** Other nodes' outcomes that would leave with this work move into its summary, and their older notes leave too. */
  function gather(roots: readonly string[]): { ranges: Foldable[][]; units: Unit[]; nodes: TreeNode[] } {
    const isTold = (id: string): boolean => roots.some((root) => isWithin(id, root))
    const belongs = (unit: Unit): boolean => isClosed(unit.owner) || (unit.kind === 'note' && unit.shows.some(isTold))
    const ranges = rangesOf(blocks, (unit) => belongs(unit) && !wasUnseen(unit, lastResponse))
    const units = ranges.flat().map((block) => block.unit)
    const nodes = closedRootsOf(state, [...roots, ...units.flatMap((unit) => unit.shows)])
    return nodes.length > roots.length ? gather(nodes.map(({ id }) => id)) : { ranges, units, nodes }
  }

  const plans = units.flatMap((unit) => unit.plans)
  const early = nodes[0]?.outcome?.by === 'model' && !units.some((unit) => unit.shows.includes(first))
  const summary = replacing(
    last,
    summaryNote(state, { nodes, plans, early, sequel: { current: findNode(tree, current ?? '') } }),
  )
  const stubs = ranges.map((range) => replacing(range, stubNote(first))).filter(({ gain }) => gain > 0)
  const replacements = [summary, ...stubs]
  // An unread outcome must be told anyway, and a notice beside the work would be longer than the summary.
  const isNews = state.outcomes.tagged('owed').some(isClosed)
  return isNews || replacements.reduce((sum, { gain }) => sum + gain, 0) > 0 ? replacements : []
}
