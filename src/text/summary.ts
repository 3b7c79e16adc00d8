/** The messages that hold the outcomes of closed nodes. */

import { compareIds, findNode, hasTag, isWithin, type TreeNode } from '../../machines/index.ts'
import type { OwnMessage } from '../host/own-message.ts'
import { isWork } from '../host/work-tools.ts'
import { TOOLS } from '../protocol/contract.ts'
import { count, lines, rowsThatFit } from '../protocol/strings.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Call, Unit } from '../state/units.ts'
import { quoteOf } from './calls.ts'
import { MAX_INDEX } from './index-budget.ts'
import { indexRows } from './index-rows.ts'
import { briefing, checkLine, nameOf, nextAction, phaseWord, traceLines } from './node.ts'
import { NOTICE, OWN_RECORD } from './messages.ts'
import { rowOf } from './outline.ts'
import { planChanges } from './plan-changes.ts'

/** The most that a summary brings back of results that were not in the context. */
const MAX_BROUGHT_BACK = 4000

function outcomeLines(node: TreeNode): string {
  const by = node.outcome?.by === 'person' ? ' (by the person)' : ''
  return lines(`${nameOf(node)}: ${phaseWord(node)}${by}.`, node.outcome?.text, checkLine(node))
}

/** What follows is the closing call, and in time the record that takes that call's place. */
const workLine = (node: TreeNode): string =>
  `Your earlier work on ${nameOf(node)} is folded here. The rest, and its result, are further down.`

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
function outcomesUnder(root: TreeNode, { tree, outcomes, transcript }: SessionState, rootLines = outcomeLines): string {
  const unread = new Set(outcomes.tagged('unread'))
  const news = [...unread].flatMap((id) => (isWithin(id, root.id) && findNode(tree, id)) || [])
  const isKept = ({ id }: TreeNode): boolean => unread.has(id) || !transcript.isOutOfView(id)
  const survivors = survivorsOf(root)
  const whole = new Set([root, ...survivors.filter(isKept), ...news.filter(({ outcome }) => outcome?.by === 'person')])
  return lines(
    ...[...whole].map((node) => (node === root ? rootLines : outcomeLines)(node)),
    broughtBack(survivors.filter((node) => !isKept(node))),
  )
}

const frameOf = (
  nodes: readonly TreeNode[],
  more?: { quotes: number[]; below: string[] },
): Omit<OwnMessage, 'text'> => ({
  label: { kind: 'summary', nodes: nodes.map(({ id }) => id), ...more },
  caption: nodes.map((node) => `${node.id} ${phaseWord(node)}: ${node.title}`).join('; '),
})

export interface SummaryParts {
  readonly nodes: readonly TreeNode[]
  /** The runs of adjacent units that leave the context. */
  readonly folded: readonly (readonly Unit[])[]
  /** Those of them that get a digest of their own, which the summary need not repeat. */
  readonly digested?: SummaryParts['folded']
  /** The calls in them that are still needed. */
  readonly quotes: readonly Call[]
  /** The lines of the indexes that stay in view. */
  readonly listed: Set<string>
  /** What became current as the nodes closed. A summary that a trim writes long after has none. */
  readonly sequel?: { readonly current: TreeNode | undefined }
}

/** Whether a node's result stays in view in the model's own call, which came after all the work that is folded. */
function isBelow({ transcript, outcomes }: SessionState, node: TreeNode, folded: SummaryParts['folded']): boolean {
  const call = transcript.showing(node.id)
  if (call?.kind !== 'group' || call.hidden || !hasTag(node, 'finished') || node.outcome?.by !== 'model') return false
  const isLater = folded.every((units) => units.every((unit) => unit !== call && unit.position <= call.position))
  return isLater && !outcomes.tagged('owed').includes(node.id)
}

/** Those that no call in view closed come first. So the nodes whose result follows the summary stand last. */
function inOrderOfClosing({ transcript }: SessionState, nodes: readonly TreeNode[]): TreeNode[] {
  const closedBy = (id: string): number =>
    transcript.showing(id)?.calls.findLast(({ move }) => move && 'id' in move && move.id === id)?.number ?? 0
  const numbers = new Map(nodes.map(({ id }) => [id, closedBy(id)]))
  return nodes.toSorted((a, b) => Number(numbers.get(a.id)) - Number(numbers.get(b.id)) || compareIds(a.id, b.id))
}

/** Takes the place of closed nodes' work. */
export function summaryMessage(
  state: SessionState,
  { nodes, folded, digested = [], quotes, listed, sequel }: SummaryParts,
): OwnMessage {
  const below = nodes.filter((node) => isBelow(state, node, folded))
  const groups = folded.flatMap((units) => state.transcript.groupsOf(units))
  // The reply to a closing call says that the check passed and what comes next, unless a program kept it to itself.
  const isTold = below.some(({ id }) => state.transcript.showing(id)?.calls.every(({ program }) => !program))
  const workLines = (node: TreeNode): string => lines(workLine(node), !isTold && checkLine(node))
  const owners = [...new Set(groups.flatMap(({ calls }) => calls.filter(isWork).map(({ owner }) => owner)))]
  const outcomesOf = (node: TreeNode): string =>
    outcomesUnder(node, state, below.includes(node) ? workLines : outcomeLines)
  // Where a node's work and result all follow the summary, there may be nothing to say of it.
  const toTell = nodes.filter(
    (node) => outcomesOf(node) !== workLine(node) || owners.some((id) => isWithin(id, node.id)),
  )
  const ordered = inOrderOfClosing(state, toTell.length > 0 ? toTell : nodes)
  const untold = folded.flatMap((units) => (digested.includes(units) ? [] : state.transcript.groupsOf(units)))
  const index = indexRows(state, untold, { quotes, listed, budget: MAX_INDEX.summary, filesOnly: true })
  const rowsOf = Map.groupBy(index, ({ owner = '' }) => ordered.find(({ id }) => isWithin(owner, id)) ?? ordered[0])
  const sectionOf = (node: TreeNode): string =>
    lines(
      outcomesOf(node),
      traceLines(state.tracesOf(node.id), below.includes(node) ? ', here or further down' : ''),
      ...(rowsOf.get(node) ?? []).map((row) => row.text),
    )
  const kept = lines(planChanges(untold, state.tree), ...quotes.map((call) => quoteOf(call, state.transcript.folder)))
  const text = lines(
    `${OWN_RECORD}. ${TOOLS.recall} has the folded work.]`,
    ordered.map(sectionOf).join('\n\n'),
    kept && ordered.length > 1 && '\nKept from the work on any of these, in order:',
    kept,
    sequel && !isTold && nextAction(sequel.current, state.tree),
  )
  return { ...frameOf(nodes, { quotes: quotes.map(({ number }) => number), below: below.map(({ id }) => id) }), text }
}

/** Tells of outcomes that the model has not read, where there was no work to fold. */
export const outcomeMessage = (
  state: SessionState,
  nodes: readonly TreeNode[],
  current: TreeNode | undefined,
): OwnMessage => ({
  ...frameOf(nodes),
  text: lines(NOTICE, ...nodes.map((node) => outcomesUnder(node, state)), briefing(current, state.tree)),
})
