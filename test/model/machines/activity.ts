/** Holds the activity machine, and the live status of a run, to the rules in plain words. */

import assert from 'node:assert/strict'
import {
  activitiesOf,
  activityMachine,
  initialActivity,
  liveStatusOf,
  transitionActivity,
} from '../../../machines/index.ts'
import { followEveryPath } from '../graph/paths.ts'

const BOTH = [true, false]
const OF_THE_STEP = { requestStarted: 'response', retryScheduled: 'retry', toolCalled: 'calls', stepEnded: undefined }
const EVENTS = [
  ...Object.keys(OF_THE_STEP).map((type) => ({ type })),
  ...BOTH.flatMap((subagent) => BOTH.map((job) => ({ type: 'backgroundSeen', subagent, job }))),
]
const PAUSES = ['paused', 'stuck']
const STOPS = ['stopped', 'interrupted']
const HALTS = ['capped', 'stalled', 'failed', 'truncated']

/** The latest news of the step, and the latest of the background. */
function underWay(events) {
  const step = OF_THE_STEP[events.findLast(({ type }) => type in OF_THE_STEP)?.type]
  const { subagent, job } = events.findLast(({ type }) => type === 'backgroundSeen') ?? {}
  return [step, subagent && 'subagent', job && step !== 'calls' && 'job'].filter(Boolean)
}

function check(_snapshot, event, before) {
  const events = [...before, event]
  const state = events.reduce((now, each) => transitionActivity(now, each).state, initialActivity)
  const going = underWay(events)
  assert.deepEqual(activitiesOf(state), going)
  for (const busy of BOTH) {
    for (const stopReason of [null, ...PAUSES, ...STOPS, ...HALTS]) {
      const paused = PAUSES.includes(stopReason)
      const pausing = busy ? paused : going.length > 0 && (paused || STOPS.includes(stopReason))
      const waitsFor = busy && !paused ? [] : going
      assert.deepEqual(liveStatusOf({ busy, stopReason } as never, state), { busy, stopReason, pausing, waitsFor })
    }
  }
}

export const ACTIVITY_CHECKS = {
  'a run that is paused or stopped is pausing until all that was under way has ended, on every path': () =>
    followEveryPath(activityMachine, { events: EVENTS, check }),
}
