/** The auto-continue loop: whether the run may go on by itself, and what the turn in hand is. */

import { and, assign, not, or, setup, stateIn, type StateValueFrom } from 'xstate'
import type { EffectOf } from './memoise.ts'

/** So many responses in a row with a call that the gate refused end the turn. */
export const MAX_GATE_REFUSALS = 5

/** A reason outside this machine to send no round. */
export type Obstacle =
  | 'no-work'
  | 'all-waiting'
  | 'switched-off'
  | 'subagent'
  | 'tools-hidden'
  | 'unknown-format'
  | 'input-queued'
  | 'host-goal'
  | 'plan-mode'
  | 'background-job'

/** What waits for a turn of its own: nothing, a person's message, or only other plugins' messages. */
export type Queue = 'empty' | 'person' | 'other'

export type RunEvent =
  // What the session log records. Replaying these gives the state.
  | { type: 'turnStarted' }
  | { type: 'turnEnded' }
  | { type: 'turnFailed' }
  | { type: 'tokenLimitHit' }
  | { type: 'stopPressed' }
  | { type: 'personTyped' }
  | { type: 'personHeard' }
  | { type: 'roundStarted'; round: number; cap: number }
  | { type: 'toolCalled' }
  | { type: 'answered' }
  | { type: 'callPassed' }
  | { type: 'gateRefused' }
  | { type: 'treeMoved' }
  | { type: 'personOpenedGoal' }
  | { type: 'stop' }
  | { type: 'pause' }
  | { type: 'resume' }
  | { type: 'reset' }
  // What the host asks. The answer is an action, and the state stays as it is.
  | { type: 'turnStopping'; cap: number; obstacle: Obstacle | null }
  | { type: 'wakeProposed'; obstacle: Obstacle | null }
  | { type: 'stepProposed'; withPerson: boolean; withRound: boolean; queue: Queue }

export interface RunContext {
  /** Continued rounds in a row. The turn that `resume` starts is round 0. */
  readonly round: number
  /** The cap under which the latest round was sent. */
  readonly cap: number
  /** Responses in a row with a call that the gate refused. */
  readonly refusals: number
}

/** What the machine asks for. The actions have no bodies: the caller of `transition` carries them out. */
const effects = {
  sendRound: (_args: unknown, _params: { round: number }) => {},
  wake: () => {},
  withdrawRound: () => {},
  endTurn: () => {},
  startQueuedTurn: () => {},
  reportStuck: () => {},
}
export type RunEffect = EffectOf<typeof effects>

export const autoContinueMachine = setup({
  types: {
    context: {} as RunContext,
    events: {} as RunEvent,
    tags: {} as 'busy' | 'paused' | 'stuck' | 'stopped' | 'interrupted' | 'capped' | 'stalled' | 'failed' | 'truncated',
  },
  guards: {
    allowed: stateIn({ permission: { rounds: 'allowed' } }),
    paused: stateIn({ permission: { pause: 'on' } }),
    personsTurn: stateIn({ turn: { running: 'forPerson' } }),
    silentRound: stateIn({ turn: { running: 'silentRound' } }),
    answerOwed: stateIn({ answer: 'owed' }),
    lastRound: ({ context }) => context.round > 0 && context.round >= context.cap,
    underCap: ({ context, event }) => 'cap' in event && context.round < event.cap,
    unobstructed: ({ event }) => 'obstacle' in event && event.obstacle === null,
    onlyLacksWork: ({ event }) => 'obstacle' in event && ['no-work', 'all-waiting'].includes(event.obstacle ?? ''),
    lastRefusal: ({ context }) => context.refusals + 1 >= MAX_GATE_REFUSALS,
    withPerson: ({ event }) => 'withPerson' in event && event.withPerson,
    withRound: ({ event }) => 'withRound' in event && event.withRound,
    personQueued: ({ event }) => 'queue' in event && event.queue === 'person',
    queueEmpty: ({ event }) => 'queue' in event && event.queue === 'empty',
    roundIsDue: and(['allowed', not('paused'), not('silentRound'), 'underCap', 'unobstructed']),
    worthWaking: or(['unobstructed', and(['answerOwed', 'onlyLacksWork'])]),
    roundBesidePerson: and(['withPerson', 'withRound']),
    personWouldWait: and(['personQueued', or(['paused', 'withRound'])]),
    forbiddenRound: and(['withRound', not('allowed')]),
    forbiddenRoundAlone: and(['forbiddenRound', 'queueEmpty']),
  },
  actions: {
    ...effects,
    countRound: assign((_, params: { round: number; cap: number }) => params),
    forgetRounds: assign({ round: 0, cap: 0 }),
    countRefusal: assign({ refusals: ({ context }) => context.refusals + 1 }),
    forgetRefusals: assign({ refusals: 0 }),
  },
}).createMachine({
  id: 'auto-continue',
  type: 'parallel',
  context: { round: 0, cap: 0, refusals: 0 },
  on: {
    turnStopping: {
      guard: 'roundIsDue',
      actions: { type: 'sendRound', params: ({ context }) => ({ round: context.round + 1 }) },
    },
    wakeProposed: { guard: 'worthWaking', actions: { type: 'sendRound', params: { round: 0 } } },
    stepProposed: [
      // A step that carries a person's words always runs, and needs no round beside them.
      { guard: 'roundBesidePerson', actions: 'withdrawRound' },
      { guard: 'withPerson' },
      { guard: 'personWouldWait', actions: ['endTurn', 'startQueuedTurn'] },
      { guard: 'paused', actions: 'endTurn' },
      { guard: 'forbiddenRoundAlone', actions: 'endTurn' },
      { guard: 'forbiddenRound', actions: ['endTurn', 'startQueuedTurn'] },
    ],
  },
  states: {
    permission: {
      type: 'parallel',
      description: 'Whether the run may go on.',
      states: {
        rounds: {
          description: 'Whether a model that stops may be woken.',
          initial: 'allowed',
          on: {
            stop: '.stopped',
            resume: { target: '.allowed', actions: 'forgetRounds' },
          },
          states: {
            allowed: {
              description: 'A model that stops with work left is sent a round.',
              on: {
                stopPressed: 'interrupted',
                turnFailed: 'halted.failed',
                tokenLimitHit: 'halted.truncated',
                turnEnded: [
                  { guard: 'silentRound', target: 'halted.stalled' },
                  { guard: 'lastRound', target: 'halted.capped' },
                ],
              },
            },
            halted: {
              description: 'No rounds until the person writes.',
              initial: 'capped',
              on: {
                personHeard: 'allowed',
                personOpenedGoal: { target: 'allowed', actions: 'forgetRounds' },
                stopPressed: 'interrupted',
              },
              states: {
                capped: { description: 'The last allowed round has ended.', tags: 'capped' },
                stalled: { description: 'A continued round made no tool call.', tags: 'stalled' },
                failed: { description: 'The turn failed.', tags: 'failed' },
                truncated: { description: 'A response hit the token limit.', tags: 'truncated' },
              },
            },
            interrupted: {
              description: 'The person pressed Stop.',
              tags: 'interrupted',
              on: {
                treeMoved: { guard: 'personsTurn', target: 'allowed' },
                personOpenedGoal: { target: 'allowed', actions: 'forgetRounds' },
              },
            },
            stopped: { description: 'No rounds until resume.', tags: 'stopped' },
          },
        },
        pause: {
          description: 'Whether the turn in hand may take another step.',
          initial: 'off',
          on: {
            pause: '.on.byPerson',
            resume: '.off',
            reset: '.off',
          },
          states: {
            off: {
              description: 'Steps run, and responses in a row with a refused call are counted.',
              exit: 'forgetRefusals',
              initial: 'clear',
              on: {
                treeMoved: { target: '.clear', actions: 'forgetRefusals' },
                personHeard: { target: '.clear', actions: 'forgetRefusals' },
              },
              states: {
                clear: {
                  description: 'The gate has refused no call of this response.',
                  on: {
                    gateRefused: [
                      { guard: 'lastRefusal', target: '#auto-continue.permission.pause.on.byGate' },
                      { target: 'refused', actions: 'countRefusal' },
                    ],
                    callPassed: { actions: 'forgetRefusals' },
                  },
                },
                refused: {
                  description: 'This response is counted, whatever becomes of its other calls.',
                  on: { toolCalled: 'clear' },
                },
              },
            },
            on: {
              description: 'The turn ends at its next step.',
              tags: 'paused',
              initial: 'byPerson',
              on: { personTyped: '.lifting' },
              states: {
                byPerson: { description: 'The person asked for a pause.' },
                byGate: {
                  description: 'The gate refused calls in too many responses in a row.',
                  tags: 'stuck',
                  entry: 'reportStuck',
                  on: {
                    personHeard: '#auto-continue.permission.pause.off',
                    personOpenedGoal: '#auto-continue.permission.pause.off',
                  },
                },
                lifting: {
                  description: 'The person has written since the pause, which ends as the model hears it.',
                  on: { personHeard: '#auto-continue.permission.pause.off' },
                },
              },
            },
          },
        },
      },
    },
    answer: {
      description: 'Whether the model has had its last word.',
      initial: 'given',
      states: {
        given: { description: 'Its latest response called no tool.', on: { toolCalled: 'owed' } },
        owed: {
          description: 'It has results to read, so resume wakes it even with no work left.',
          on: { answered: 'given', reset: 'given' },
        },
      },
    },
    turn: {
      description: 'What the model is doing.',
      initial: 'idle',
      states: {
        idle: {
          description: 'No turn is open.',
          on: { turnStarted: 'running', resume: { actions: 'wake' } },
        },
        running: {
          description: 'A turn is open.',
          tags: 'busy',
          initial: 'forOther',
          on: {
            turnEnded: 'idle',
            personHeard: { target: '.forPerson', actions: 'forgetRounds' },
            roundStarted: {
              target: '.silentRound',
              actions: { type: 'countRound', params: ({ event: { round, cap } }) => ({ round, cap }) },
            },
          },
          states: {
            forOther: { description: 'The host or another plugin started the turn.' },
            forPerson: { description: 'The turn answers the person.' },
            silentRound: {
              description: 'A continued round, with no tool call yet.',
              on: { toolCalled: 'workingRound' },
            },
            workingRound: { description: 'A continued round that has called a tool.' },
          },
        },
      },
    },
  },
})

/** The loop's stored state: plain JSON. */
export interface RunState {
  readonly value: StateValueFrom<typeof autoContinueMachine>
  readonly context: RunContext
}
