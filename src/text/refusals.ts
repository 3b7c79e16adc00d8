/** Why a call was refused, and the call that would work. No refusal echoes more than a few characters of its input. */

import {
  currentNode,
  findNode,
  hasTag,
  levelOf,
  openGoalOf,
  parentOf,
  type Refusal,
  type Tree,
  type TreeNode,
} from '../../machines/index.ts'
import { GATE_OPENING, TOOLS } from '../protocol/contract.ts'
import type { Problem, Verb } from '../protocol/arguments.ts'
import { clip, cut, lines, list, oneLine } from '../protocol/strings.ts'
import type { Call } from '../state/units.ts'
import { callRow } from './calls.ts'
import { checkLine, nameOf, nextAction, waysOut } from './node.ts'

export const UNREADABLE_LOG =
  'This DSH gives plugins no way to read the session log, so the task tree cannot work on it.'
export const NO_SESSION = 'The task tree works only inside an agent session.'

const MAX_ECHO = 40
const MAX_LISTED = 8

export const echo = (input: string): string => `"${clip(oneLine(cut(input, MAX_ECHO * 2)), MAX_ECHO)}"`

const openUnder = (tree: Tree, id: string): string[] =>
  findNode(tree, id)?.children.flatMap((child) => (hasTag(child, 'open') ? child.id : [])) ?? []

const choices = (ids: readonly string[]): string =>
  ids.length > 0 ? `: ${list(ids, MAX_LISTED)}.` : ', and it has none.'

/** The cause of a refusal, in words that suit the model and the person alike. */
export function causeOf({ reason, id }: Refusal, tree: Tree): string {
  const open = openUnder(tree, id)
  switch (reason) {
    case 'unknown-node':
      return `There is no node ${echo(id)}.`
    case 'not-current':
      return `${id} is not the current node.`
    case 'open-children':
      return `${id} still has open children: ${list(open, MAX_LISTED)}. Finish or drop them first.`
    case 'result-required':
      return `${id} needs a result that says what was done.`
    case 'reason-required':
      return `${id} is closed, and reopening it needs a reason.`
    case 'not-a-child':
      return `New children of ${id} can go only before one of its open children${choices(open)}`
    case 'not-a-sibling':
      return `${id} can go only before an open sibling${choices(openUnder(tree, parentOf(id)).filter((each) => each !== id))}`
    case 'goal-open':
      return `Goal ${id} is still open, and only one can be.`
    case 'check-unmet':
      return `The check of ${id} has not passed.`
    case 'too-deep':
      return 'A plan has three levels: goal, task and step. A step cannot have children; add steps to its task.'
    case 'already-done':
      return `${id} is already done.`
    case 'already-dropped':
      return `${id} was dropped.`
  }
}

/** The call that gets the model what it was after, where that is not to go on with the current node. */
function remedyFor({ reason, id }: Refusal): string {
  if (reason === 'not-current') return ` To take it out of turn, call ${TOOLS.start} first.`
  if (reason === 'already-done' || reason === 'already-dropped') return ` ${TOOLS.start} with a reason reopens it.`
  if (reason !== 'goal-open') return ''
  return ` Nothing changed. Add the new work to it with ${TOOLS.plan}, whose \`before\` puts it ahead of a task, or reorder it with ${TOOLS.update}. If it is no longer wanted, drop ${id} with ${TOOLS.drop} first.`
}

export const moveRefusal = (refusal: Refusal, tree: Tree): string =>
  `Refused (${refusal.reason}). ${causeOf(refusal, tree)}${remedyFor(refusal)}`

export function workFailed(id: string, calls: readonly Call[]): string {
  const rows = calls.map((call) => callRow(call, MAX_ECHO))
  return `Refused (work-failed). You wrote the result of ${id} before you saw this: ${list(rows, 3, '; ')}. Mend it, or if the result still holds, send ${TOOLS.done} again in your next response.`
}

/** The last line of a tool's refusal. */
export const wayOn = (tree: Tree): string =>
  openGoalOf(tree) ? nextAction(currentNode(tree), tree) : `No goal is open. ${TOOLS.create} starts one.`

export function gateRefusal(node: TreeNode): string {
  const example = JSON.stringify({ parentId: node.id, children: [{ title: `Verify the ${levelOf(node)}` }] })
  return lines(
    `${GATE_OPENING} Work tools wait until you decide on ${nameOf(node)}. ${waysOut(node)}`,
    `One response is enough to look again: ${TOOLS.plan} ${example}, and then this call.`,
    checkLine(node),
  )
}

const EXAMPLES: Record<Verb, object> = {
  create: { title: 'Add search', tasks: [{ title: 'Index', steps: [{ title: 'Schema' }] }, { title: 'Query' }] },
  plan: { parentId: 'g1.2', children: [{ title: 'Write the test', detail: 'Cover empty input' }] },
  done: { id: 'g1.2.1', result: 'What was done and found' },
  start: { id: 'g1.3' },
  drop: { id: 'g1.2', reason: 'No longer needed' },
  update: { id: 'g1.2', detail: 'The new detail' },
  note: { text: 'Tests need DB_URL set' },
  status: { id: 'g1.2' },
  recall: { query: 'E_TIMEOUT' },
}

function describe(problem: Problem): string {
  if (problem.code === 'unrecognized_keys') return `has no field ${list(problem.keys.map(echo), 3)}`
  if (problem.code !== 'invalid_type') return problem.message
  return `must be ${problem.expected === 'array' || problem.expected === 'object' ? 'a valid JSON' : 'given as a'} ${problem.expected}`
}

export function badArguments(verb: Verb, problem: Problem | undefined): string {
  const place = problem?.path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1)
  const cause = problem ? `${place || 'The call'} ${describe(problem)}.` : ''
  return `Refused (bad-arguments). ${cause} Nothing changed. Example: ${JSON.stringify(EXAMPLES[verb])}`
}
