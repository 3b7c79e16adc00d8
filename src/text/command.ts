/** What the person reads in reply to `/task-tree`. */

import {
  hasTag,
  MAX_GATE_REFUSALS,
  walk,
  isPaused,
  type Activity,
  type StopReason,
  type Obstacle,
  type Refusal,
  type LiveStatus,
  type Tree,
  type TreeChange,
  type TreeEvent,
  type TreeNode,
} from '../../machines/index.ts'
import { lines, list } from '../protocol/strings.ts'
import type { SteeringVerb } from '../protocol/steering-moves.ts'
import { addedIds, interruptedLine, reopenedLine } from './changes.ts'
import { causeOf, echo } from './refusals.ts'
import { NO_FOLDING } from './replies.ts'

export const ABOUT = 'Show and steer the task tree'

export const DISABLED = `The task tree is installed but switched off, so it changes nothing.
To turn it on, put this in cordis.patch.yml in your profile's folder ($DSH_HOME/profiles/<profile>), in place of the [] or of the task-tree row that the file has:

- id: task-tree
  config:
    enabled: true`

/** How one subcommand is used. */
export interface Usage {
  readonly usage: string
  readonly about: string
}

export const helpText = (usages: readonly Usage[]): string =>
  lines(...usages.map(({ usage, about }) => `/task-tree ${usage}: ${about}`))

export const unknownSubcommand = (verb: string, usages: readonly Usage[]): string =>
  lines(`There is no subcommand ${echo(verb)}.`, helpText(usages))

export const wrongUsage = ({ usage }: Usage): string => `Usage: /task-tree ${usage}`

const MAX_IDS = 40

/** A refusal, with the ids that the person could have meant. */
export function personRefusal(refusal: Refusal, tree: Tree): string {
  const open = tree.goal ? [...walk(tree.goal)].filter((node) => hasTag(node, 'open')).map(({ id }) => id) : []
  return lines(causeOf(refusal, tree), open.length > 0 ? `Open nodes: ${list(open, MAX_IDS)}.` : 'No node is open.')
}

export const notTheOpenGoal = (id: string, open: TreeNode | undefined): string =>
  `${echo(id)} is not the open goal, so nothing was reset. ${open ? `Open now: ${open.id} ${echo(open.title)}.` : 'No goal is open.'}`

const WRITE_OR_RESUME = 'Write a message, or use /task-tree resume.'

const STOP_REASONS: Record<StopReason, string> = {
  stuck: `Paused: ${MAX_GATE_REFUSALS} responses in a row were refused at a checkpoint. ${WRITE_OR_RESUME}`,
  paused: `Paused by you. ${WRITE_OR_RESUME}`,
  stopped: 'Auto-continue is stopped by you, until /task-tree resume.',
  interrupted:
    'Auto-continue is off because you pressed Stop. It returns with /task-tree resume, or when the plan moves in a turn that you start.',
  capped: `Halted: the limit on continued rounds in a row (maxAutoRounds) is reached. ${WRITE_OR_RESUME}`,
  stalled: `Halted: the last continued round made no tool call, so the model may be waiting for you. ${WRITE_OR_RESUME}`,
  failed: `Halted: the last turn failed. ${WRITE_OR_RESUME}`,
  truncated: `Halted: a response hit the token limit. ${WRITE_OR_RESUME}`,
}

const OBSTACLES: Record<Obstacle, string> = {
  'no-work': 'No goal is open, so there is nothing to continue.',
  'all-waiting': 'Nothing is continued until a wait is over. /task-tree start <id> ends one.',
  'switched-off': 'autoContinue is off, so the model is not woken when it stops.',
  subagent: "A subagent's session is never continued.",
  'tools-hidden': 'This preset hides the task tree tools, so the plan is on hold.',
  'unknown-format': NO_FOLDING,
  'input-queued': 'Queued input goes first.',
  'host-goal': "DSH's own goal is active and drives the run.",
  'plan-mode': 'Plan mode is on, and the run is not continued until it ends.',
  'background-job': 'A background job or subagent is running, and wakes the model when it ends.',
}

const ACTIVITY_WORDS: Record<Activity, string> = {
  response: "the model's response",
  retry: 'a retry of the request that failed',
  calls: 'the calls of the latest response',
  subagent: 'a subagent',
  job: 'a background job',
}

const AND = new Intl.ListFormat('en-GB')
const awaited = ({ waitsFor }: LiveStatus): string =>
  AND.format(waitsFor.map((activity) => ACTIVITY_WORDS[activity])) || 'the turn to end'

const pausingLine = (live: LiveStatus): string =>
  isPaused(live)
    ? `Pausing: waiting for ${awaited(live)}. /task-tree resume takes that back.`
    : `Pausing: waiting for ${awaited(live)}, whose end wakes the model unless you use /task-tree pause.`

/** Why the run is going, waiting or halted, and what would move it. */
export function runLine(live: LiveStatus, obstacle: Obstacle | null): string {
  const { busy, stopReason, pausing, waitsFor } = live
  if (pausing) return pausingLine(live)
  if (waitsFor.length > 0)
    return `Waiting for ${awaited(live)}. ${stopReason ? STOP_REASONS[stopReason] : 'The model is woken at its end.'}`
  if ((obstacle === 'no-work' || obstacle === 'all-waiting') && stopReason !== 'paused' && stopReason !== 'stopped')
    return OBSTACLES[obstacle]
  if (stopReason) return busy ? `Working. ${STOP_REASONS[stopReason]}` : STOP_REASONS[stopReason]
  if (busy) return `Working. ${obstacle ? OBSTACLES[obstacle] : 'If the model stops with work left, it is continued.'}`
  return `Waiting. ${obstacle ? OBSTACLES[obstacle] : 'Nothing starts by itself.'} ${WRITE_OR_RESUME}`
}

export const faultLines = (faults: ReadonlyMap<string, string>, skipped: readonly string[]): string =>
  lines(
    skipped.length > 0 &&
      `Recorded changes that could not be applied: ${skipped.length}. /task-tree reset ends the plan.`,
    ...[...faults].map(([activity, cause]) => `Fault while ${activity}: ${cause}`),
  )

export const TOLD = 'The model hears of it before its next request.'

const DID: Record<SteeringVerb, (id: string) => string> = {
  add: (id) => `Added ${id}.`,
  insert: (id) => `Added ${id}.`,
  rename: (id) => `Renamed ${id}.`,
  move: (id) => `Moved ${id}.`,
  start: (id) => `Started ${id}.`,
  wait: (id) => `${id} waits, until /task-tree start ${id}.`,
  done: (id) => `Finished ${id}.`,
  drop: (id) => `Dropped ${id}.`,
}

/** The reply to the person's move of one node. It is one line, since the web UI shows no more until it is clicked. */
export function movedReply(verb: SteeringVerb, event: TreeEvent, change: TreeChange): string {
  const id = event.type === 'plan' ? addedIds(event, change.tree) : 'id' in event ? event.id : ''
  const current = change.closed.length === 0 && change.begun.at(-1)
  const parts = [
    DID[verb](id),
    reopenedLine(change),
    current && `${current} is current.`,
    interruptedLine(change),
    TOLD,
  ]
  return parts.filter(Boolean).join(' ')
}

export const STEERED = {
  reset: (id: string | undefined): string =>
    id ? `Ended goal ${id}. Its results can still be recalled. ${TOLD}` : 'No goal was open.',
  stop(live: LiveStatus): string {
    const turn = live.busy ? ' The running turn goes on; /task-tree pause ends it.' : ''
    return `No more rounds are sent until /task-tree resume.${live.pausing ? ` ${pausingLine(live)}` : turn}`
  },
  pause: (live: LiveStatus): string => (live.pausing ? pausingLine(live) : `Paused. ${WRITE_OR_RESUME}`),
  resume: (obstacle: Obstacle | null): string => (obstacle ? `Resumed. ${OBSTACLES[obstacle]}` : 'Resumed.'),
}
