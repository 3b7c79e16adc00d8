/** The messages that hold the outcomes of closed nodes. */

import {
  compareIds,
  findNode,
  hasTag,
  isWithin,
  type Tree,
  type TreeEvent,
  type TreeNode,
} from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { Note } from '../host/note.ts'
import type { SessionState } from '../state/session-state.ts'
import { clip, count, lines, list, rowsThatFit } from '../protocol/strings.ts'
import { briefing, checkLine, nameOf, phaseWord, traceLines } from './node.ts'
import { changeWords } from './changes.ts'
import { NOTICE, OWN_RECORD } from './notes.ts'
import { rowOf } from './outline.ts'

const MAX_LISTED = 10
const MAX_LISTED_TITLE = 80
/** The most that a summary brings back of results that were not in the context. */
const MAX_BROUGHT_BACK = 4000

function outcomeLines(node: TreeNode): string {
  const by = node.outcome?.by === 'person' ? ' (by the person)' : ''
  return lines(`${nameOf(node)}: ${phaseWord(node)}${by}.`, node.outcome?.text, checkLine(node))
}

/** The finished nodes under a dropped one, whose results nothing else has absorbed. */
const survivorsOf = (node: TreeNode): TreeNode[] =>
  hasTag(node, 'finished')
    ? []
    : node.children.flatMap((child) => (hasTag(child, 'finished') ? child : survivorsOf(child)))

/** Results that compaction took, or that came with an import: whole if they are short, and else their first lines. */
function broughtBack(nodes: readonly TreeNode[]): string {
  const whole = rowsThatFit(nodes.values().map(outcomeLines), MAX_BROUGHT_BACK)
  if (whole.length === nodes.length) return lines(...whole)
  const rows = rowsThatFit(nodes.values().map(rowOf), MAX_BROUGHT_BACK)
  return lines(`${count(nodes.length, 'finished node')}, whose whole results ${TOOLS.status} gives by id:`, ...rows)
}

/** A node's outcome, with those under it that it does not absorb: a dropped node's survivors, and the person's news. */
function outcomesUnder(root: TreeNode, { tree, outcomes, transcript }: SessionState): string {
  const unread = new Set(outcomes.tagged('unread'))
  const news = [...unread].flatMap((id) => (isWithin(id, root.id) && findNode(tree, id)) || [])
  const isKept = ({ id }: TreeNode): boolean => unread.has(id) || !transcript.isOutOfView(id)
  const survivors = survivorsOf(root)
  const whole = new Set([root, ...survivors.filter(isKept), ...news.filter(({ outcome }) => outcome?.by === 'person')])
  return lines(...[...whole].map(outcomeLines), broughtBack(survivors.filter((node) => !isKept(node))))
}

function planChanges(plans: readonly TreeEvent[], tree: Tree): string {
  const changes = plans.flatMap((event) => {
    const node = 'id' in event ? findNode(tree, event.id) : undefined
    if (!node || !hasTag(node, 'open')) return []
    if (event.type !== 'plan') return changeWords(event)
    const titles = event.children.map(({ title }) => `"${clip(title, MAX_LISTED_TITLE)}"`)
    return `added ${list(titles, MAX_LISTED)} to ${node.id}`
  })
  return changes.length > 0
    ? `Plan changes: ${list([...new Set(changes)], MAX_LISTED, '; ')}. ${TOOLS.status} shows them.`
    : ''
}

const frameOf = (nodes: readonly TreeNode[]): Omit<Note, 'text'> => ({
  label: { kind: 'summary', nodes: nodes.map(({ id }) => id) },
  caption: nodes.map((node) => `${node.id} ${phaseWord(node)}: ${node.title}`).join('; '),
})

export interface SummaryParts {
  readonly nodes: readonly TreeNode[]
  /** The changes to the plan that were made in the folded work. */
  readonly plans: readonly TreeEvent[]
  /** Whether the call that closed the nodes stays in view, after the summary. */
  readonly early?: boolean
  /** What became current as they closed. A summary that a trim writes long after has none. */
  readonly sequel?: { readonly current: TreeNode | undefined }
}

const PLACED_EARLY = ' Your closing call is still shown below; this record came after it.'

/** Takes the place of closed nodes' work. */
export function summaryNote(state: SessionState, { nodes, plans, early, sequel }: SummaryParts): Note {
  const inPlanOrder = nodes.toSorted((a, b) => compareIds(a.id, b.id))
  const text = lines(
    `${OWN_RECORD}. ${TOOLS.recall} has the folded work.${early ? PLACED_EARLY : ''}]`,
    ...inPlanOrder.map((node) => lines(outcomesUnder(node, state), traceLines(state.tracesOf(node.id)))),
    planChanges(plans, state.tree),
    sequel && briefing(sequel.current, state.tree),
  )
  return { ...frameOf(nodes), text }
}

/** Tells of outcomes that the model has not read, where there was no work to fold. */
export const outcomeNote = (state: SessionState, nodes: readonly TreeNode[], current: TreeNode | undefined): Note => ({
  ...frameOf(nodes),
  text: lines(NOTICE, ...nodes.map((node) => outcomesUnder(node, state)), briefing(current, state.tree)),
})
