/** What the person can rely on in every state of the auto-continue machine. Each rule is true when it is kept. */

import type { RunStatus } from '../../../machines/index.ts'

/** One transition, as the host and the person can see it. */
export interface Seen {
  event
  before: RunStatus
  after: RunStatus
  moved: boolean
  /** The names of the actions. */
  asks: string[]
}

const QUESTIONS = ['turnStopping', 'wakeProposed', 'stepProposed']
const isPaused = ({ stopReason }: RunStatus) => stopReason === 'paused' || stopReason === 'stuck'

export const PROMISES: Record<string, (seen: Seen) => boolean> = {
  "the host's questions change nothing": ({ event, moved }) => !QUESTIONS.includes(event.type) || !moved,
  'no round is sent unasked while a reason against it is shown': ({ event, before, asks }) =>
    event.type !== 'turnStopping' || asks.length === 0 || (!before.stopReason && !event.obstacle),
  "the person's words always reach the model": ({ event, asks }) => !event.withPerson || !asks.includes('endTurn'),
  "a turn that ends makes way for the person's queued message": ({ event, asks }) =>
    event.queue !== 'person' || asks.includes('endTurn') === asks.includes('startQueuedTurn'),
  "a pause ends the turn at the next step without the person's words": ({ event, before, asks }) =>
    event.type !== 'stepProposed' || event.withPerson || !isPaused(before) || asks.includes('endTurn'),
  'pause always pauses': ({ event, after }) => event.type !== 'pause' || after.stopReason === 'paused',
  'resume lifts everything': ({ event, after }) => event.type !== 'resume' || after.stopReason === null,
  'only resume lifts a stop': ({ event, before, after }) =>
    before.stopReason !== 'stopped' || event.type === 'resume' || after.stopReason === 'stopped' || isPaused(after),
}
