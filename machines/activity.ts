/** What is under way in a session. A pause ends none of it, and has to wait for all of it. */

import { initialTransition, setup, type StateValueFrom } from 'xstate'
import { memoise } from './memoise.ts'

/** All that a run can wait for, in the order in which it is named. */
export const ACTIVITIES = ['response', 'retry', 'calls', 'subagent', 'job'] as const
export type Activity = (typeof ACTIVITIES)[number]

/** What goes on outside the turn. */
export interface Background {
  readonly subagent: boolean
  readonly job: boolean
}

export type ActivityEvent =
  | { type: 'requestStarted' }
  | { type: 'retryScheduled' }
  | { type: 'toolCalled' }
  | { type: 'stepEnded' }
  | ({ type: 'backgroundSeen' } & Background)

export const activityMachine = setup({
  types: {
    events: {} as ActivityEvent,
    tags: {} as Activity,
  },
  guards: {
    subagentRuns: ({ event }) => 'subagent' in event && event.subagent,
    jobRuns: ({ event }) => 'job' in event && event.job,
  },
}).createMachine({
  id: 'activity',
  type: 'parallel',
  states: {
    step: {
      description: 'One request, and the calls of its response.',
      initial: 'none',
      on: { requestStarted: '.asking', retryScheduled: '.retrying', toolCalled: '.calling', stepEnded: '.none' },
      states: {
        none: { description: 'No step is open.' },
        asking: { description: 'A response is on its way.', tags: 'response' },
        retrying: { description: 'The request failed, and the host sends it again.', tags: 'retry' },
        calling: { description: "The response's calls run, to the last one.", tags: 'calls' },
      },
    },
    subagents: {
      description: "The session's subagents, and theirs.",
      initial: 'none',
      on: { backgroundSeen: [{ guard: 'subagentRuns', target: '.running' }, { target: '.none' }] },
      states: {
        none: { description: 'None is at work.' },
        running: { description: 'One or more is at work.', tags: 'subagent' },
      },
    },
    jobs: {
      description: 'Commands that run in the background.',
      initial: 'none',
      on: { backgroundSeen: [{ guard: 'jobRuns', target: '.running' }, { target: '.none' }] },
      states: {
        none: { description: 'None runs.' },
        running: { description: 'One or more runs.', tags: 'job' },
      },
    },
  },
})

/** The stored state: plain JSON. */
export interface ActivityState {
  readonly value: StateValueFrom<typeof activityMachine>
  readonly context: object
}

const { transition, snapshot } = memoise<typeof activityMachine, ActivityState, never>(activityMachine)

export const transitionActivity = transition

export const initialActivity: ActivityState = { value: initialTransition(activityMachine)[0].value, context: {} }

/** What is under way. A job is not named beside calls, since DSH 0.2 lists each running shell call as one. */
export function activitiesOf(state: ActivityState): Activity[] {
  const now = snapshot(state)
  return ACTIVITIES.filter((tag) => now.hasTag(tag) && !(tag === 'job' && now.hasTag('calls')))
}
