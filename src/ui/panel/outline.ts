/** The plan as the page shows it: in rows, and one node at a time in full. */

import { findNode, goalsOf, phaseOf, type TreeNode } from '../../../machines/index.ts'
import { firstLine } from '../../protocol/strings.ts'
import type { SessionState } from '../../state/session-state.ts'
import { offersFor } from './offers.ts'
import type { NodeView, OutlineView, WholeNode } from './views.ts'

const MAX_GIST = 160

/** A move copies one path of the tree, so all other nodes keep their views. */
const views = new WeakMap<TreeNode, NodeView>()

export function viewOf(node: TreeNode): NodeView {
  const { id, title, waitsFor, history, outcome, children } = node
  const known = views.get(node)
  if (known) return known
  const gist = firstLine(outcome?.text ?? (waitsFor || history.at(-1)?.reopenedFor) ?? '', MAX_GIST)
  const view: NodeView = {
    id,
    title,
    phase: phaseOf(node),
    ...(gist && { gist }),
    ...(!outcome && history.length > 0 && { reopened: true }),
    ...(outcome?.by === 'person' && { byPerson: true }),
    ...(children.length > 0 && { children: children.map(viewOf) }),
  }
  views.set(node, view)
  return view
}

export const outlineOf = ({ tree, journal }: SessionState): OutlineView => ({
  goals: goalsOf(tree).map(viewOf),
  notes: journal.notebook.notes,
})

export function wholeNode(state: SessionState, id: string): WholeNode | null {
  const node = findNode(state.tree, id)
  if (!node) return null
  const { detail, waitsFor, history, outcome } = node
  const { files, changers } = state.tracesOf(id)
  return {
    state: node.state.value,
    detail,
    check: node.check || (outcome ? node.plannedCheck : ''),
    checked: outcome?.check ?? 'none',
    waitsFor,
    outcome: outcome?.text ?? '',
    history,
    files: [...files],
    mayLackFiles: changers.size > 0,
    ...offersFor(state.tree, id),
  }
}
