/** The projection of the plan: titles, states, first lines and changed files. */

import { emptyTree, goalsOf, phaseOf, type Tree, type TreeNode } from '../../../machines/index.ts'
import type { Entry } from '../../host/entry.ts'
import type { Projection } from '../../host/projection.ts'
import { changedPaths, fileUsesOf } from '../../host/work-tools.ts'
import { advance, emptyJournal, type Journal } from '../../state/journal.ts'
import { ownerIn } from '../../state/transcript.ts'
import { firstLine } from '../../protocol/strings.ts'
import { abridge } from './abridge.ts'
import { CUT, MAX_FILES, type NodeView, type OutlineView, type Views } from './views.ts'

const MAX_LINE = 160
const MAX_PATH = 400

interface Changes {
  /** Calls that have begun to change a file which the current node does not list yet. */
  readonly editing: readonly { readonly id: string; readonly paths: readonly string[] }[]
  /** Changed files, by the node that was current. */
  readonly files: Readonly<Record<string, readonly string[]>>
}

/** It leaves out the journal's run state, whose every change would push the outline again. */
interface State extends Pick<Journal, 'tree' | 'pending'> {
  readonly changes: Changes
}

function excerpt(text: string): string {
  const line = firstLine(text, MAX_LINE)
  return line === text.trim() || line.endsWith(CUT) ? line : line + CUT
}

const shorten = (node: TreeNode): TreeNode => ({
  ...node,
  title: excerpt(node.title),
  detail: excerpt(node.detail),
  outcome: node.outcome && { ...node.outcome, text: excerpt(node.outcome.text) },
})

function takeChange(changes: Changes, entry: Entry, tree: Tree): Changes {
  const { editing, files } = changes
  const isNews = (path: string): boolean => {
    const listed = files[ownerIn(tree)] ?? []
    return listed.length < MAX_FILES && !listed.includes(path)
  }
  if (entry.type === 'turnEnded') return editing.length > 0 ? { files, editing: [] } : changes
  if (entry.type === 'call') {
    const paths = changedPaths(fileUsesOf(entry.call)).map((path) => firstLine(path, MAX_PATH))
    return paths.some(isNews) ? { files, editing: [...editing, { id: entry.call.id, paths }] } : changes
  }
  if (entry.type !== 'result') return changes
  const edit = editing.find(({ id }) => id === entry.id)
  if (!edit) return changes
  const owner = ownerIn(tree)
  const listed = [...new Set([...(files[owner] ?? []), ...edit.paths])].slice(0, MAX_FILES)
  return {
    editing: editing.filter((other) => other !== edit),
    files: entry.failed ? files : { ...files, [owner]: listed },
  }
}

/** The views of nodes at rest. Only a node on the current path can gain a file and stay the same object. */
const atRest = new WeakMap<TreeNode, NodeView>()

function viewOf(node: TreeNode, changes: Changes): NodeView {
  const known = atRest.get(node)
  if (known) return known
  const view = freshViewOf(node, changes)
  if (node.outcome || view.phase === 'pending') atRest.set(node, view)
  return view
}

function freshViewOf(node: TreeNode, changes: Changes): NodeView {
  const { id, title, detail, outcome, children } = node
  const check = excerpt(node.check || (outcome ? node.plannedCheck : ''))
  const files = changes.files[id]
  return {
    id,
    title,
    phase: phaseOf(node),
    state: node.state.value,
    ...(detail && { detail }),
    ...(check && { check }),
    ...(outcome?.text && { outcome: outcome.text }),
    ...(outcome && outcome.check !== 'none' && { checked: outcome.check }),
    ...(outcome?.by === 'person' && { byPerson: true }),
    ...(files && { files }),
    ...(children.length > 0 && { children: children.map((child) => viewOf(child, changes)) }),
  }
}

export const outlineProjection: Projection<State, OutlineView> = {
  key: 'taskTreeOutline' satisfies keyof Views,
  empty: { tree: emptyTree, pending: [], changes: { editing: [], files: {} } },
  take(state, entry) {
    const { tree, pending } = advance({ ...emptyJournal, tree: state.tree, pending: state.pending }, entry).journal
    const changes = takeChange(state.changes, entry, tree)
    if (tree === state.tree && pending === state.pending && changes === state.changes) return state
    return { tree: abridge(tree, state.tree, shorten), pending, changes }
  },
  view: ({ tree, changes }) => tree.goal && { goals: goalsOf(tree).map((goal) => viewOf(goal, changes)) },
}
