/** The tree, or one node of it, as text that fits a reply. */

import {
  compareIds,
  currentNode,
  hasTag,
  isWithin,
  lineageOf,
  walk,
  type Tree,
  type TreeNode,
} from '../../machines/index.ts'
import { LIMITS, TOOLS } from '../protocol/contract.ts'
import type { Traces } from '../state/session-state.ts'
import { clip, count, firstLine, lines, number, rowsThatFit } from '../protocol/strings.ts'
import { awaitedLine, checkLine, historyText, nameOf, nextAction, phaseWord, traceLines, waitWords } from './node.ts'

/** Who reads the text decides how it says "ask for more". */
export type Reader = 'model' | 'person'

const MAX_FIRST_LINE = 100
const MAX_ROW_TITLE = 160
/** Siblings shown on each side of the current path in a big tree. */
const NEIGHBOURS = 2
/** What a reply keeps free for the lines around its rows. */
const RESERVE = 2000

const indentOf = (id: string): string => '  '.repeat(lineageOf(id).length - 1)

export function rowOf(node: TreeNode): string {
  const outcome = firstLine(node.outcome?.text ?? '', MAX_FIRST_LINE)
  const remarks = node.outcome
    ? []
    : [node.history.length > 0 && 'reopened', node.check && 'has a check', waitWords(node)]
  const remark = remarks.filter(Boolean).join('; ')
  const row = `${indentOf(node.id)}${node.id} [${phaseWord(node)}] ${clip(node.title, MAX_ROW_TITLE)}${remark && ` (${remark})`}`
  return outcome ? `${row} => ${outcome}` : row
}

/** A row for a node and for each of its descendants. */
export function* rowsOf(node: TreeNode): Generator<string> {
  for (const each of walk(node)) yield rowOf(each)
}

/** All rows, or `undefined` as soon as they prove too long. */
function allRows(node: TreeNode, budget: number): string[] | undefined {
  const rows = rowsThatFit(rowsOf(node), budget)
  return walk(node).drop(rows.length).next().done ? rows : undefined
}

/** One row that counts a run of siblings by state. */
function countRow(nodes: readonly TreeNode[]): string[] {
  const [first, last] = [nodes[0], nodes.at(-1)]
  if (!first || !last) return []
  const counts = [...Map.groupBy(nodes, phaseWord)].map(([word, group]) => `${number(group.length)} ${word}`)
  return [`${indentOf(first.id)}${first.id} to ${last.id}: ${counts.join(', ')}`]
}

/** The path to the current node with its neighbours, and counts for the rest. */
function pathRows(node: TreeNode, currentId: string): string[] {
  const { children, cursor } = node
  const [from, to] = [Math.max(0, cursor - NEIGHBOURS), cursor + NEIGHBOURS + 1]
  const near = children
    .slice(from, to)
    .flatMap((child) => (isWithin(currentId, child.id) ? pathRows(child, currentId) : rowOf(child)))
  return [rowOf(node), ...countRow(children.slice(0, from)), ...near, ...countRow(children.slice(to))]
}

const askFor = (reader: Reader): string =>
  reader === 'model' ? `${TOOLS.status} with an id` : '/task-tree status <id>'

/** The goal in hand: every row if they fit, else the current path. */
export function outlineOf(tree: Tree, reader: Reader): string {
  const { goal, earlier } = tree
  if (!goal) return reader === 'model' ? `There is no plan. ${TOOLS.create} makes one.` : 'There is no plan yet.'
  const current = currentNode(tree)
  const all = allRows(goal, LIMITS.reply - RESERVE)
  const ids = earlier.map(({ id }) => id).sort(compareIds)
  const goals = ids.length === 1 ? `goal: ${ids[0]}` : `goals: ${ids[0]} to ${ids.at(-1)}`
  return lines(
    ...(all ?? pathRows(goal, current?.id ?? goal.id)),
    earlier.length > 0 && `Earlier ${goals}.`,
    (!all || earlier.length > 0) && `${askFor(reader)} shows any node in full.`,
    reader === 'model' ? nextAction(current, tree) : current ? `Current: ${nameOf(current)}` : awaitedLine(tree),
  )
}

/** One node in full. For the model, a part that is too long is cut and given a recall ref. */
export function nodeInFull(node: TreeNode, traces: Traces, reader: Reader): string {
  const head = lines(
    `${nameOf(node)} [${phaseWord(node)}]`,
    node.outcome?.by === 'person' && 'Closed by the person.',
    checkLine(node),
    clip(traceLines(traces), RESERVE),
  )
  let left = reader === 'model' ? LIMITS.reply - head.length - RESERVE / 4 : Infinity
  const more = (part: string): string => `(${TOOLS.recall} has it all as ref ${node.id}.${part})`
  const section = (heading: string, part: string, text: string, share: number): string => {
    const room = Math.max(1, Math.floor(left * share))
    left -= Math.min(room, text.length)
    return text && `${heading}: ${text.length > room ? `${clip(text, room)}\n${more(part)}` : text}`
  }
  const outcome = section(hasTag(node, 'finished') ? 'Result' : 'Reason', 'result', node.outcome?.text ?? '', 1)
  const wait = section('Waits for', 'wait', node.waitsFor, 0.5)
  const history = section('History', 'history', historyText(node), 0.5)
  const detail = section('Detail', 'detail', node.detail, node.children.length > 0 ? 0.75 : 1)
  const rows = rowsThatFit(node.children.values().map(rowOf), left)
  const unlisted = node.children.length - rows.length
  return lines(
    head,
    detail,
    wait,
    outcome,
    history,
    ...rows,
    unlisted > 0 && `${count(unlisted, 'more row')} ${more('outline')}`,
  )
}
