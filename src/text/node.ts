/** How one node, and the next thing to do, are put into words. */

import { hasTag, levelOf, phaseOf, type CheckOutcome, type Phase, type TreeNode } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { Traces } from '../state/session-state.ts'
import { clip, lines, list, oneLine } from '../protocol/strings.ts'

const PHASE_WORDS: Record<Phase, string> = {
  pending: 'pending',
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
const MAX_DETAIL = 4000

export const phaseWord = (node: TreeNode): string => PHASE_WORDS[phaseOf(node)]

/** For example: step g1.2.1 "Add the index". */
export const nameOf = (node: TreeNode): string => `${levelOf(node)} ${node.id} "${node.title}"`

/** The node's check, and what came of it once the node has closed. */
export function checkLine({ id, check, plannedCheck, outcome }: TreeNode): string {
  const command = check || plannedCheck
  if (!outcome) return check && `Check of ${id}, which ${TOOLS.done} runs: ${command}`
  return outcome.check === 'none' ? '' : `${CHECK_WORDS[outcome.check]}: ${command}`
}

export function traceLines({ files, jobs }: Traces): string {
  const paths = [...files].map((path) => clip(oneLine(path), MAX_PATH))
  return lines(
    files.size > 0 && `Files written or edited: ${list(paths, MAX_TRACES)}`,
    jobs.size > 0 && `Background: ${list([...jobs], MAX_TRACES, '; ')}`,
  )
}

/** The calls that leave a checkpoint. */
export function waysOut(node: TreeNode): string {
  const [child, then] = levelOf(node) === 'goal' ? ['task', ', and then answer the person'] : ['step', '']
  return `If it is really done, call ${TOOLS.done} with its whole result${then}. To check or change anything more, add a ${child} with ${TOOLS.plan}. To give it up, call ${TOOLS.drop}.`
}

/** Names the current node and the call that moves it on. */
export function nextAction(node: TreeNode | undefined): string {
  if (!node) return 'No goal is open.'
  if (hasTag(node, 'checkpoint'))
    return `Now: checkpoint of ${nameOf(node)}, whose children have all closed. ${waysOut(node)}`
  const split = levelOf(node) === 'step' ? '' : `, or split it with ${TOOLS.plan}`
  return `Now: ${nameOf(node)}. Do it and call ${TOOLS.done}${split}.`
}

/** `nextAction`, with all that the plan says of the node. */
export function briefing(node: TreeNode | undefined): string {
  if (!node) return nextAction(node)
  const rest = node.detail.length > MAX_DETAIL ? ` (${TOOLS.recall} has it all as ref ${node.id}.detail)` : ''
  return lines(nextAction(node), node.detail && `Detail: ${clip(node.detail, MAX_DETAIL)}${rest}`, checkLine(node))
}
