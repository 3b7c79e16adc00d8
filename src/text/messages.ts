/** The plugin's short messages to the model: notices and continuations. */

import { currentNode, MAX_GATE_REFUSALS, openGoalOf, type Tree } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { OwnMessage } from '../host/own-message.ts'
import type { Move } from '../state/journal.ts'
import type { DueTopic } from '../state/notices.ts'
import type { SessionState } from '../state/session-state.ts'
import { count, lines, list } from '../protocol/strings.ts'
import { addedIds, changeWords } from './changes.ts'
import { aboutLines, briefing, nameOf } from './node.ts'
import { outlineOf } from './outline.ts'

export const OWN_RECORD = '[Your own record, not a request'
export const NOTICE = '[Task tree notice, not from the person]'
const MAX_LISTED = 10
const MAX_CHANGES = 20

/** What the person did to the plan, and all that it says of the node that has the turn because of that. */
function personsChanges(moves: readonly Move[], tree: Tree): [changes: string, about: string] {
  const words = moves.flatMap(({ event, change }) =>
    event.type === 'plan' ? `added ${addedIds(event, change.tree)} "${event.children[0]?.title}"` : changeWords(event),
  )
  const current = currentNode(tree)
  const isNews = current && moves.some(({ change }) => change.begun.includes(current.id))
  return [words.length > 0 ? `The person ${list(words, MAX_CHANGES, '; ')}.` : '', isNews ? aboutLines(current) : '']
}

const NOTICES: Record<DueTopic, (state: SessionState) => readonly [caption: string, body: string]> = {
  outline({ tree, notices }) {
    const [changes, about] = personsChanges(notices.personsMoves, tree)
    const opening = `This is the plan at this point. Follow it and any later moves; ${TOOLS.status} with an id gives a node's detail and whole result.`
    return [`The plan of ${tree.goal?.id}`, lines(changes, opening, outlineOf(tree, 'model'), about)]
  },
  skipped: ({ notices }) => [
    'A recorded change to the plan was skipped',
    `${count(notices.skipped.length, 'recorded change')} to the plan could not be applied (${list([...new Set(notices.skipped)], MAX_LISTED)}). ${TOOLS.status} shows the plan as it is.`,
  ],
  stuck: () => [
    `Paused: ${MAX_GATE_REFUSALS} responses in a row were refused at a checkpoint. Write, or use /task-tree resume.`,
    `The turn was ended because ${MAX_GATE_REFUSALS} responses in a row were refused at a checkpoint.`,
  ],
  approved({ tree }) {
    const goal = openGoalOf(tree)
    const how = goal
      ? `The ${nameOf(goal)} is open: add the plan's stages to it with ${TOOLS.plan}, or if the plan replaces it, call ${TOOLS.drop} and then ${TOOLS.create}.`
      : `Unless it takes only a few calls, make it the task tree with ${TOOLS.create}: its stages as tasks, and its test commands as checks.`
    return [
      'The approved plan is to become the task tree',
      `The person approved your plan. ${how} Send that with your first work, and keep no todo list beside it.`,
    ]
  },
  hidden: () => [
    'The task tree is on hold: this preset hides its tools',
    'The task tree tools are not available here, so the plan is on hold. Work without them.',
  ],
}

export function noticeMessage(topic: DueTopic, state: SessionState): OwnMessage {
  const [caption, body] = NOTICES[topic](state)
  return { label: { kind: 'notice', topic }, caption, text: lines(NOTICE, body) }
}

/** Asks the model to go on. Round 0 is the one that `resume` sends, also for a turn that lacks only its answer. */
export function roundMessage(round: number, cap: number, tree: Tree): OwnMessage {
  const label = { kind: 'round', round, cap } as const
  const next = currentNode(tree)
  if (!next)
    return { label, caption: 'Resumed', text: `${NOTICE} Your turn was cut short. Go on, and answer the person.` }
  return {
    label,
    caption: round === 0 ? `Resumed at ${next.id}` : `Continuing at ${next.id} (round ${round} of ${cap})`,
    text: lines(
      `${NOTICE} The plan has work left. If you need the person, say so and call no tool.`,
      briefing(next, tree),
    ),
  }
}

/** Wakes the host for a queued turn, and is withdrawn before the model could read it. */
export const KNOCK: OwnMessage = {
  label: { kind: 'round', round: 0, cap: 0 },
  caption: 'A queued message goes first',
  text: NOTICE,
}
