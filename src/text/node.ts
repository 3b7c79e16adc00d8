/** How one node, and the next thing to do, are put into words. */

import {
  hasTag,
  levelOf,
  phaseOf,
  waitingNodes,
  type CheckOutcome,
  type Phase,
  type Tree,
  type TreeNode,
} from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { Traces } from '../state/session-state.ts'
import { clip, firstLine, lines, list, oneLine } from '../protocol/strings.ts'

const PHASE_WORDS: Record<Phase, string> = {
  pending: 'pending',
  interrupted: 'interrupted',
  waiting: 'waiting',
  active: 'in progress',
  current: 'current',
  checkpoint: 'checkpoint',
  finished: 'done',
  dropped: 'dropped',
}

const CHECK_WORDS: Record<Exclude<CheckOutcome, 'none'>, string> = {
  passed: 'Check passed',
  changed: 'Check was changed from the planned one, and then passed',
  removed: 'Check was removed and not run',
  overridden: 'Check was overridden by the person',
}

const MAX_TRACES = 20
const MAX_PATH = 160
/** Leaves room in a reply for the rest; the status tool has the whole detail. */
export const MAX_DETAIL = 4000
const MAX_EARLIER = 1200
const MAX_REASON = 400
const MAX_AWAITED = 5
const MAX_WAIT = 100

export const phaseWord = (node: TreeNode): string => PHASE_WORDS[phaseOf(node)]

/** For example: step g1.2.1 "Add the index". */
export const nameOf = (node: TreeNode): string => `${levelOf(node)} ${node.id} "${node.title}"`

/** The node's check, and what came of it once the node has closed. */
export function checkLine({ id, check, plannedCheck, outcome }: TreeNode): string {
  const command = check || plannedCheck
  if (!outcome) return check && `Check of ${id}, which ${TOOLS.done} runs: ${command}`
  return outcome.check === 'none' ? '' : `${CHECK_WORDS[outcome.check]}: ${command}`
}

/** `where` says which work the files are of, if that is more than the message stands for. */
export function traceLines({ files, changers, jobs }: Traces, where = ''): string {
  const paths = [...files].map((path) => clip(oneLine(path), MAX_PATH))
  const others = [...changers].join(' or ')
  return lines(
    files.size > 0
      ? `Files written or edited${where}${others && ` (${others} may have changed more)`}: ${list(paths, MAX_TRACES)}`
      : others && `Its ${others} may have changed files.`,
    jobs.size > 0 && `Background: ${list([...jobs], MAX_TRACES, '; ')}`,
  )
}

/** The calls that leave a checkpoint. */
export function waysOut(node: TreeNode): string {
  const [child, then] = levelOf(node) === 'goal' ? ['task', ', and then answer the person'] : ['step', '']
  return `If it is really done, call ${TOOLS.done} with its whole result${then}. To check or change anything more, add a ${child} with ${TOOLS.plan}. To give it up, call ${TOOLS.drop}.`
}

/** For example: waits for: the vendor's key. Empty if the node was not told to wait. */
export const waitWords = ({ waitsFor }: TreeNode): string => waitsFor && `waits for: ${firstLine(waitsFor, MAX_WAIT)}`

/** What is awaited, if a goal is open and nothing in it can go on. */
export function awaitedLine(tree: Tree): string {
  if (!tree.goal || !hasTag(tree.goal, 'waiting')) return ''
  const waits = waitingNodes(tree).map((node) => `${node.id} ${waitWords(node)}`)
  return `All that is left waits. ${list(waits, MAX_AWAITED, '; ')}`
}

function withNothingCurrent(tree: Tree): string {
  const awaited = awaitedLine(tree)
  return awaited ? lines(awaited, `Tell the person. When a wait is over, call ${TOOLS.start}.`) : 'No goal is open.'
}

/** Names the current node of `tree` and the call that moves it on. */
export function nextAction(node: TreeNode | undefined, tree: Tree): string {
  if (!node) return withNothingCurrent(tree)
  if (hasTag(node, 'gate') || (hasTag(node, 'checkpoint') && node.history.length === 0))
    return `Now: checkpoint of ${nameOf(node)}, whose children have all closed. ${waysOut(node)}`
  const split = levelOf(node) === 'step' ? '' : `, or split it with ${TOOLS.plan}`
  return `Now: ${nameOf(node)}. Do it and call ${TOOLS.done}${split}.`
}

/** A move's reply without its `nextAction`, which later moves have outdated. */
export const withoutNextAction = (reply: string): string => reply.replace(/\nNow: .*/, '')

/** A text of a node, cut to `max` characters, with the ref that has all of it. */
const partOf = ({ id }: TreeNode, part: string, text: string, max: number): string =>
  text.length > max ? `${clip(text, max)} (${TOOLS.recall} has it all as ref ${id}.${part})` : text

export const detailLine = (node: TreeNode): string =>
  node.detail && `Detail: ${partOf(node, 'detail', node.detail, MAX_DETAIL)}`

const earlierLine = (as: 'done' | 'dropped', text: string): string =>
  as === 'done' ? `Earlier result: ${text}` : `It had been dropped${text ? `: ${text}` : '.'}`

/** Each time that a node was reopened, latest first: why, and how it had closed. */
export const historyText = ({ history }: TreeNode): string =>
  lines(
    ...history.toReversed().flatMap(({ as, text, reopenedFor }) => [`Reopened: ${reopenedFor}`, earlierLine(as, text)]),
  )

/** Why a node was last reopened, and how it had closed. Empty if it never was. */
export function reopenedLines(node: TreeNode): string {
  const last = node.history.at(-1)
  if (!last) return ''
  return lines(
    `Reopened: ${partOf(node, 'history', last.reopenedFor, MAX_REASON)}`,
    earlierLine(last.as, partOf(node, 'history', last.text, MAX_EARLIER)),
  )
}

/** All that the plan says of an open node, besides its title. */
export const aboutLines = (node: TreeNode): string => lines(detailLine(node), checkLine(node), reopenedLines(node))

/** `nextAction`, with all that the plan says of the node. */
export const briefing = (node: TreeNode | undefined, tree: Tree): string =>
  lines(nextAction(node, tree), node && aboutLines(node))
