/** The projection of the plan: titles, states, first lines, changed files and notes. */

import { emptyTree, goalsOf, phaseOf, type TreeNode } from '../../../machines/index.ts'
import { firstLine } from '../../protocol/strings.ts'
import { noChangedFiles, ownFiles, trackFiles, type ChangedFiles } from '../../state/changed-files.ts'
import { advance, emptyJournal, type Journal } from '../../state/journal.ts'
import { abridge } from './abridge.ts'
import type { PanelProjection } from './projection.ts'
import { CUT, MAX_FILES, type NodeView, type OutlineView, type Views } from './views.ts'

const MAX_LINE = 160
const MAX_PATH = 400

/** It leaves out the journal's run state, whose every change would push the outline again. */
interface State extends Pick<Journal, 'tree' | 'notebook' | 'pending' | 'workingOn'> {
  readonly files: ChangedFiles
}

function excerpt(text: string): string {
  const line = firstLine(text, MAX_LINE)
  return line === text.trim() || line.endsWith(CUT) ? line : line + CUT
}

const shorten = (node: TreeNode): TreeNode => ({
  ...node,
  title: excerpt(node.title),
  detail: excerpt(node.detail),
  waitsFor: excerpt(node.waitsFor),
  history: node.history.slice(-1).map((past) => ({ ...past, text: '', reopenedFor: excerpt(past.reopenedFor) })),
  outcome: node.outcome && { ...node.outcome, text: excerpt(node.outcome.text) },
})

/** The view of each node, for as long as neither it nor any node's files change. */
const views = new WeakMap<TreeNode, { readonly paths: ChangedFiles['paths']; readonly view: NodeView }>()

function viewOf(node: TreeNode, changed: ChangedFiles): NodeView {
  const known = views.get(node)
  if (known?.paths === changed.paths) return known.view
  const view = freshViewOf(node, changed)
  views.set(node, { paths: changed.paths, view })
  return view
}

function freshViewOf(node: TreeNode, changed: ChangedFiles): NodeView {
  const { id, title, detail, waitsFor, history, outcome, children } = node
  const reopenedFor = history.at(-1)?.reopenedFor
  const check = excerpt(node.check || (outcome ? node.plannedCheck : ''))
  const files = ownFiles(changed, id)
    .slice(0, MAX_FILES)
    .map((path) => firstLine(path, MAX_PATH))
  return {
    id,
    title,
    phase: phaseOf(node),
    state: node.state.value,
    ...(detail && { detail }),
    ...(check && { check }),
    ...(waitsFor && { waitsFor }),
    ...(reopenedFor && { reopenedFor }),
    ...(outcome?.text && { outcome: outcome.text }),
    ...(outcome && outcome.check !== 'none' && { checked: outcome.check }),
    ...(outcome?.by === 'person' && { byPerson: true }),
    ...(files.length > 0 && { files }),
    ...(children.length > 0 && { children: children.map((child) => viewOf(child, changed)) }),
  }
}

const stateOf = ({ tree, notebook, pending, workingOn }: Journal, files: ChangedFiles, before = emptyTree): State => ({
  tree: abridge(tree, before, shorten),
  notebook,
  pending,
  workingOn,
  files,
})

export const outlineProjection: PanelProjection<State, OutlineView> = {
  key: 'taskTreeOutline' satisfies keyof Views,
  empty: stateOf(emptyJournal, noChangedFiles),
  from: ({ journal, files }) => stateOf(journal, files),
  take(state, entry) {
    const { files: filesBefore, ...part } = state
    const { journal } = advance({ ...emptyJournal, ...part }, entry)
    const files = trackFiles(filesBefore, entry, journal)
    const isSame = (Object.keys(part) as (keyof typeof part)[]).every((key) => journal[key] === part[key])
    return isSame && files === filesBefore ? state : stateOf(journal, files, part.tree)
  },
  view: ({ tree, files, notebook: { notes } }) =>
    tree.goal || notes.length > 0 ? { goals: goalsOf(tree).map((goal) => viewOf(goal, files)), notes } : null,
}
