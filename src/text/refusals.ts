/** Why a call was refused, and the call that would work. No refusal echoes more than a few characters of its input. */

import { currentNode, findNode, hasTag, type Refusal, type Tree, type TreeNode } from '../../machines/index.ts'
import { GATE_OPENING, TOOLS } from '../protocol/contract.ts'
import type { Problem, Verb } from '../protocol/arguments.ts'
import { clip, lines, list, oneLine } from '../protocol/strings.ts'
import { checkLine, nameOf, nextAction, waysOut } from './node.ts'

export const UNREADABLE_LOG =
  'This DSH gives plugins no way to read the session log, so the task tree cannot work on it.'
export const NO_SESSION = 'The task tree works only inside an agent session.'

const MAX_ECHO = 40
const MAX_LISTED = 8

export const echo = (input: string): string => `"${clip(oneLine(input.slice(0, MAX_ECHO * 2)), MAX_ECHO)}"`

/** The cause of a refusal, in words that suit the model and the person alike. */
export function causeOf({ reason, id }: Refusal, tree: Tree): string {
  const node = findNode(tree, id)
  const open = node?.children.filter((child) => hasTag(child, 'open')).map((child) => child.id) ?? []
  switch (reason) {
    case 'unknown-node':
      return `There is no node ${echo(id)}.`
    case 'not-current':
      return `${id} has not started; nodes are finished in order.`
    case 'open-children':
      return `${id} still has open children: ${list(open, MAX_LISTED)}. Finish or drop them first.`
    case 'result-required':
      return `${id} needs a result that says what was done.`
    case 'check-unmet':
      return `The check of ${id} has not passed.`
    case 'too-deep':
      return 'A plan has three levels: goal, task and step. A step cannot have children; add steps to its task.'
    case 'already-done':
      return `${id} is already done, and a closed node never changes.`
    case 'already-dropped':
      return `${id} was dropped, and a closed node never changes.`
  }
}

export const moveRefusal = (refusal: Refusal, tree: Tree): string =>
  `Refused (${refusal.reason}). ${causeOf(refusal, tree)}`

/** The last line of a tool's refusal. */
export function wayOn(tree: Tree): string {
  const current = currentNode(tree)
  return current ? nextAction(current) : `No goal is open. ${TOOLS.create} starts one.`
}

export const gateRefusal = (node: TreeNode): string =>
  lines(`${GATE_OPENING} Work tools wait until you decide on ${nameOf(node)}. ${waysOut(node)}`, checkLine(node))

const EXAMPLES: Record<Verb, object> = {
  create: { title: 'Add search', tasks: [{ title: 'Index', steps: [{ title: 'Schema' }] }, { title: 'Query' }] },
  plan: { parentId: 'g1.2', children: [{ title: 'Write the test', detail: 'Cover empty input' }] },
  done: { id: 'g1.2.1', result: 'What was done and found' },
  drop: { id: 'g1.2', reason: 'No longer needed' },
  update: { id: 'g1.2', detail: 'The new detail' },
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
