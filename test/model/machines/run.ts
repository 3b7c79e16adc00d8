/** Holds the auto-continue machine to its table, and to what the person is promised. */

import assert from 'node:assert/strict'
import { transition } from 'xstate'
import { autoContinueMachine, initialRun, runStatusOf, transitionRun } from '../../../machines/index.ts'
import { PROMISES } from '../rules/promises.ts'
import { explore } from '../graph/explore.ts'
import { followEveryPath, showEvent } from '../graph/paths.ts'
import { figures } from '../graph/report.ts'
import { atRest, continuing, statusBy } from '../rules/continuing.ts'

/** An action with its parameters, as the rules spell it. */
const askOf = ({ type, params }): string => [type, ...Object.values<string>(params ?? {})].join(' ')

const BOTH = [true, false]
const OF_THE_TURN = ['turnStarted', 'turnEnded', 'turnFailed', 'tokenLimitHit', 'toolCalled', 'answered', 'callPassed']
const OF_THE_PLAN = ['gateRefused', 'treeMoved', 'personOpenedGoal']
const OF_THE_PERSON = ['stopPressed', 'personTyped', 'personHeard', 'stop', 'pause', 'resume', 'reset']

const EVENTS = [
  ...[...OF_THE_TURN, ...OF_THE_PLAN, ...OF_THE_PERSON].map((type) => ({ type })),
  // The round that resume sends where no other is allowed, one with a round to spare, and the last one.
  { type: 'roundStarted', round: 0, cap: 0 },
  { type: 'roundStarted', round: 1, cap: 2 },
  { type: 'roundStarted', round: 2, cap: 2 },
  ...[0, 2, 3].map((cap) => ({ type: 'turnStopping', cap, obstacle: null })),
  { type: 'turnStopping', cap: 3, obstacle: 'input-queued' },
  ...[null, 'no-work', 'all-waiting', 'tools-hidden'].map((obstacle) => ({ type: 'wakeProposed', obstacle })),
  ...BOTH.flatMap((withPerson) =>
    BOTH.flatMap((withRound) =>
      ['empty', 'person', 'other'].map((queue) => ({ type: 'stepProposed', withPerson, withRound, queue })),
    ),
  ),
]

/** The machine's state beside the table's. Searching the pairs finds a difference however late it shows. */
export const firstPair = { run: initialRun, flags: atRest }

export function sendPair(pair: typeof firstPair, event) {
  const { state: run, effects } = transitionRun(pair.run, event)
  const { flags, asks } = continuing(pair.flags, event)
  assert.deepEqual({ ...runStatusOf(run), asks: effects.map(askOf) }, { ...statusBy(flags), asks })
  return { pair: { run, flags }, asks }
}

export const RUN_CHECKS = {
  'the auto-continue machine answers as its table does after any events'() {
    const { states, transitions } = explore({
      initial: firstPair,
      eventsIn: () => EVENTS,
      next: (pair, event) => sendPair(pair, event).pair,
      keyOf: (pair) => JSON.stringify(pair),
      show: showEvent,
      limit: 5000,
    })
    return figures({ 'pairs of states': states, transitions })
  },
}

function checkPromises(snapshot, event) {
  const stored = ({ value, context }) => ({ value, context })
  const [next, actions] = transition(autoContinueMachine, snapshot, event)
  const [before, after] = [snapshot, next].map((each) => runStatusOf(stored(each)))
  const moved = JSON.stringify(stored(snapshot)) !== JSON.stringify(stored(next))
  const seen = { event, before, after, moved, asks: actions.map(({ type }) => type) }
  for (const [rule, holds] of Object.entries(PROMISES)) assert.ok(holds(seen), `Broken rule: ${rule}.`)
}

export const RUN_PATH_CHECKS = {
  'the auto-continue machine keeps its promises on every path': () =>
    followEveryPath(autoContinueMachine, { events: EVENTS, check: checkPromises }),
}
