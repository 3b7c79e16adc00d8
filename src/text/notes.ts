/** The plugin's short messages to the model: stubs, notices and continuations. */

import { MAX_GATE_REFUSALS, type TreeNode } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { Topic } from '../host/entry.ts'
import type { Note } from '../host/note.ts'
import type { SessionState } from '../state/session-state.ts'
import { count, lines, list } from '../protocol/strings.ts'
import { briefing } from './node.ts'
import { outlineOf } from './outline.ts'

export const OWN_RECORD = '[Your own record, not a request'
export const NOTICE = '[Task tree notice, not from the person]'
const MAX_LISTED = 10

export const stubNote = (node: string): Note => ({
  label: { kind: 'stub', node },
  caption: `Work on ${node} folded`,
  text: `${OWN_RECORD}: work on ${node}, folded.]`,
})

const NOTICES: Record<Topic, (state: SessionState) => readonly [caption: string, body: string]> = {
  outline: ({ tree }) => [
    `The plan of ${tree.goal?.id}`,
    lines(
      `This is the plan as it stands. Follow it; ${TOOLS.status} with an id gives a node's detail and whole result.`,
      outlineOf(tree, 'model'),
    ),
  ],
  skipped: ({ notices }) => [
    'A recorded change to the plan was skipped',
    `${count(notices.skipped.length, 'recorded change')} to the plan could not be applied (${list([...new Set(notices.skipped)], MAX_LISTED)}). ${TOOLS.status} shows the plan as it is.`,
  ],
  stuck: () => [
    `Paused: ${MAX_GATE_REFUSALS} calls in a row were refused at a checkpoint. Write, or use /task-tree resume.`,
    `The turn was ended because ${MAX_GATE_REFUSALS} calls in a row were refused at a checkpoint.`,
  ],
  hidden: () => [
    'The task tree is on hold: this preset hides its tools',
    'The task tree tools are not available here, so the plan is on hold. Work without them.',
  ],
}

export function noticeNote(topic: Topic, state: SessionState): Note {
  const [caption, body] = NOTICES[topic](state)
  return { label: { kind: 'notice', topic }, caption, text: lines(NOTICE, body) }
}

/** Asks the model to go on. Round 0 is the one that `resume` sends. */
export const roundNote = (round: number, cap: number, next: TreeNode | undefined): Note => ({
  label: { kind: 'round', round, cap },
  caption: round === 0 ? `Resumed at ${next?.id}` : `Continuing at ${next?.id} (round ${round} of ${cap})`,
  text: lines(`${NOTICE} The plan has work left. If you need the person, say so and call no tool.`, briefing(next)),
})

/** Wakes the host for a queued turn, and is withdrawn before the model could read it. */
export const KNOCK: Note = {
  label: { kind: 'round', round: 0, cap: 0 },
  caption: 'A queued message goes first',
  text: NOTICE,
}
