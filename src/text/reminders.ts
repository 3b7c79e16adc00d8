/** The words with which the model is reminded of what must stay in view. */

import { findNode, type Tree, type TreeNode } from '../../machines/index.ts'
import type { OwnMessage } from '../host/own-message.ts'
import { subjectOf, todosOf } from '../host/work-tools.ts'
import { clip, firstLine, lines, oneLine } from '../protocol/strings.ts'
import type { Decision } from '../state/commitments.ts'
import type { Call } from '../state/units.ts'
import { quoteOf, refOf } from './calls.ts'
import { nameOf } from './node.ts'
import { OWN_RECORD } from './messages.ts'

/** The most characters of one decision, of one response's words, and of the todo list. */
export const MAX_DECISION = 500
export const MAX_SAID = 2000
const MAX_TODOS = 4000

const DECIDED: Readonly<Record<string, string>> = { drop: 'dropped', start: 'started' }

/** A reminder ends its request, so one that speaks of an ancestor alone would read as a move to it. */
export const nodeHeading = (node: TreeNode, inHand: string): string =>
  `About ${nameOf(node)}${node.id === inHand ? '' : ` (you are at ${inHand})`}:`

export function decisionLine(decision: Decision, tree: Tree): string {
  if ('rejected' in decision) {
    const call = decision.rejected
    return `The person rejected your call ${refOf(call)}: ${firstLine(call.name, MAX_DECISION)} ${firstLine(subjectOf(call), MAX_DECISION)}`.trim()
  }
  const { type, id, reason } = decision.move
  const node = findNode(tree, id)
  return `The person ${DECIDED[type] ?? 'changed'} ${node ? nameOf(node) : id}: ${clip(reason, MAX_DECISION)}`
}

/** The todo list that a call wrote, or nothing once every item is completed. */
export function todoLines(call: Call): string {
  const todos = todosOf(call)
  const rows = todos.map(({ status, content }) => `- [${oneLine(status)}] ${oneLine(content)}`)
  return todos.every(({ status }) => status === 'completed') ? '' : clip(lines('Your todo list:', ...rows), MAX_TODOS)
}

export const saidLine = (words: string): string =>
  `In case the person refers to it, you said earlier: ${clip(words, MAX_SAID)}`

export const changedGuideLine = (path: string): string =>
  `The person named ${oneLine(path)} for this job. An earlier read of it has left your context, and it has changed since; read again what you need of it.`

export const reminderMessage = (facts: readonly string[], quotes: readonly Call[], folder: string): OwnMessage => ({
  label: { kind: 'notice', topic: 'reminder', quotes: quotes.map(({ number }) => number) },
  caption: 'What still holds',
  text: lines(
    `${OWN_RECORD}: said again so that it stays in view. It is no new instruction.]`,
    ...facts,
    ...quotes.map((call) => quoteOf(call, folder)),
  ),
})
