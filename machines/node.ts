/** The lifecycle of one node: the same machine runs a goal, a task and a step. */

import { setup, type StateValueFrom } from 'xstate'
import type { EffectOf } from './memoise.ts'

/** The levels of a plan, from the top. */
export const LEVELS = ['goal', 'task', 'step'] as const
export type Level = (typeof LEVELS)[number]

/** Who asks for a move. */
export type Author = 'model' | 'person'

/** A node's children, as far as the rules care: none, one that can take the turn, only waiting ones, or all closed. */
export type Children = 'none' | 'ready' | 'waiting' | 'closed'

/** Why a node refuses a request. */
export type NodeRefusal =
  | 'not-current'
  | 'open-children'
  | 'result-required'
  | 'reason-required'
  | 'check-unmet'
  | 'too-deep'
  | 'not-a-child'
  | 'not-a-sibling'
  | 'goal-open'
  | 'already-done'
  | 'already-dropped'

/** Events carry facts and never text, so the machine has few states and every one can be tested. */
export type NodeEvent =
  // Requests, which are accepted or refused. `levels` is how deep the new children go.
  | { type: 'add'; levels: number; misplaced: boolean }
  | { type: 'update' }
  | { type: 'move'; misplaced: boolean }
  | { type: 'start'; hasReason: boolean }
  | { type: 'wait' }
  | { type: 'endWait'; children: Children }
  | { type: 'complete'; by: Author; children: Children; hasResult: boolean; checkMet: boolean }
  | { type: 'drop' }
  | { type: 'makeWay'; replace: boolean }
  // News from the tree.
  | { type: 'activate'; children: Children }
  | { type: 'interrupt' }
  | { type: 'childrenChanged'; children: Children }
  | { type: 'parentDropped' }
  | { type: 'parentReopened' }
  | { type: 'waiveGate' }
  | { type: 'treeChanged' }

/** What the machine asks for. The actions have no bodies: the caller of `transition` carries them out. */
const actions = {
  refuse: (_args: unknown, _params: { reason: NodeRefusal }) => {},
  // On the node itself.
  revise: () => {},
  recordWait: () => {},
  forgetWait: () => {},
  recordOutcome: () => {},
  keepOutcome: () => {},
  forgetOutcome: () => {},
  // On its children.
  attachChildren: () => {},
  passTurn: () => {},
  interruptChild: () => {},
  dropChildren: () => {},
  reopenChildren: () => {},
  // On its parent.
  notifyParent: () => {},
  takePlace: () => {},
  goFirst: () => {},
  queueUp: () => {},
  // For whoever made the move.
  begin: () => {},
  loseTurn: () => {},
  fold: () => {},
}
export type NodeEffect = EffectOf<typeof actions>

/**
 * A refusal is a transition with no target and the action `refuse`, so `snapshot.can()` is true for it.
 * `done` and `dropped` are not final states, because a final state could neither refuse nor reopen.
 */
export const nodeMachine = setup({
  types: {
    context: {} as { level: Level },
    input: {} as { level: Level } | undefined,
    events: {} as NodeEvent,
    tags: {} as
      | 'open'
      | 'ready'
      | 'pending'
      | 'interrupted'
      | 'waiting'
      | 'hasTurn'
      | 'current'
      | 'checkpoint'
      | 'gate'
      | 'finished'
      | 'dropped'
      | 'droppedWithParent',
  },
  guards: {
    byModel: ({ event }) => 'by' in event && event.by === 'model',
    checkUnmet: ({ event }) => 'checkMet' in event && event.by === 'model' && !event.checkMet,
    lacksResult: ({ event }) => 'hasResult' in event && !event.hasResult,
    lacksReason: ({ event }) => 'hasReason' in event && !event.hasReason,
    misplaced: ({ event }) => 'misplaced' in event && event.misplaced,
    replaces: ({ event }) => 'replace' in event && event.replace,
    tooDeep: ({ context, event }) => 'levels' in event && LEVELS.indexOf(context.level) + event.levels >= LEVELS.length,
    childIsReady: ({ event }) => 'children' in event && event.children === 'ready',
    childrenWait: ({ event }) => 'children' in event && event.children === 'waiting',
    childrenClosed: ({ event }) => 'children' in event && event.children === 'closed',
    hasOpenChildren: ({ event }) => 'children' in event && ['ready', 'waiting'].includes(event.children),
  },
  actions,
}).createMachine({
  id: 'node',
  context: ({ input }) => ({ level: input?.level ?? 'goal' }),
  initial: 'open',
  states: {
    open: {
      description: 'Part of the work that is left.',
      tags: 'open',
      initial: 'queued',
      on: {
        add: [
          { guard: 'tooDeep', actions: { type: 'refuse', params: { reason: 'too-deep' } } },
          { guard: 'misplaced', actions: { type: 'refuse', params: { reason: 'not-a-child' } } },
          { actions: 'attachChildren' },
        ],
        update: { actions: 'revise' },
        move: [
          { guard: 'misplaced', actions: { type: 'refuse', params: { reason: 'not-a-sibling' } } },
          { actions: 'takePlace' },
        ],
        start: { actions: 'goFirst' },
        wait: { target: '.waiting.forReason', actions: 'interruptChild' },
        complete: [
          { guard: 'hasOpenChildren', actions: { type: 'refuse', params: { reason: 'open-children' } } },
          { guard: 'lacksResult', actions: { type: 'refuse', params: { reason: 'result-required' } } },
          { guard: 'checkUnmet', actions: { type: 'refuse', params: { reason: 'check-unmet' } } },
          { target: 'done' },
        ],
        drop: 'dropped',
        parentDropped: 'dropped.withParent',
        // Another goal is to open, and only one may be.
        makeWay: [
          { guard: 'replaces', target: 'dropped' },
          { actions: { type: 'refuse', params: { reason: 'goal-open' } } },
        ],
      },
      states: {
        waiting: {
          description: 'The turn passes over it.',
          tags: 'waiting',
          entry: 'notifyParent',
          initial: 'forReason',
          on: {
            start: { target: 'queued', actions: 'goFirst' },
            complete: { guard: 'byModel', actions: { type: 'refuse', params: { reason: 'not-current' } } },
          },
          states: {
            forReason: {
              description: 'It was told what to wait for.',
              entry: 'recordWait',
              exit: 'forgetWait',
              on: {
                endWait: [
                  { guard: 'childrenWait', target: 'forChildren' },
                  { target: '#node.open.queued', actions: 'queueUp' },
                ],
              },
            },
            forChildren: {
              description: 'All its open children wait.',
              on: { childrenChanged: [{ guard: 'childrenWait' }, { target: '#node.open.queued', actions: 'queueUp' }] },
            },
          },
        },
        queued: {
          description: 'Gets the turn when no sibling before it is ready.',
          tags: 'ready',
          initial: 'pending',
          on: {
            activate: [
              { guard: 'childIsReady', target: 'executing.delegating' },
              { guard: 'childrenClosed', target: 'executing.checkpoint' },
              { target: 'executing' },
            ],
            childrenChanged: { guard: 'childrenWait', target: 'waiting.forChildren' },
            // Only the person may finish a node out of turn.
            complete: { guard: 'byModel', actions: { type: 'refuse', params: { reason: 'not-current' } } },
          },
          states: {
            pending: { description: 'Planned.', tags: 'pending' },
            interrupted: {
              description: 'Another node went first. Its work stays in view.',
              tags: 'interrupted',
              entry: ['loseTurn', 'interruptChild'],
            },
            reopened: {
              description: 'Open again for more work, so no gate stands in the way.',
              entry: ['keepOutcome', 'reopenChildren', 'goFirst'],
              on: { activate: { guard: 'childrenClosed', target: '#node.open.executing.checkpoint.waived' } },
            },
          },
        },
        executing: {
          description: 'Has the turn.',
          tags: ['ready', 'hasTurn'],
          entry: 'begin',
          initial: 'working',
          on: {
            interrupt: 'queued.interrupted',
            childrenChanged: [
              { guard: 'childIsReady', target: '.delegating' },
              { guard: 'childrenWait', target: 'waiting.forChildren' },
              { target: '.checkpoint' },
            ],
          },
          states: {
            working: { description: 'The model works on this node itself.', tags: 'current' },
            delegating: { description: 'Its first ready child has the turn.', entry: 'passTurn' },
            checkpoint: {
              description: 'Every child has closed. The model must finish the node, extend it or drop it.',
              tags: ['current', 'checkpoint'],
              initial: 'gated',
              states: {
                gated: { description: 'Work tools are refused.', tags: 'gate', on: { waiveGate: 'waived' } },
                waived: { description: 'Work tools pass until the tree next changes.', on: { treeChanged: 'gated' } },
              },
            },
          },
        },
      },
    },
    done: {
      description: 'Finished with a result.',
      tags: 'finished',
      entry: ['recordOutcome', 'fold', 'notifyParent'],
      on: {
        start: [
          { guard: 'lacksReason', actions: { type: 'refuse', params: { reason: 'reason-required' } } },
          { target: 'open.queued.reopened' },
        ],
        '*': { actions: { type: 'refuse', params: { reason: 'already-done' } } },
      },
    },
    dropped: {
      description: 'Given up, with all that was open under it.',
      tags: 'dropped',
      entry: ['dropChildren', 'recordOutcome', 'fold', 'notifyParent'],
      initial: 'byRequest',
      on: {
        start: [
          { guard: 'lacksReason', actions: { type: 'refuse', params: { reason: 'reason-required' } } },
          { target: 'open.queued.reopened' },
        ],
        '*': { actions: { type: 'refuse', params: { reason: 'already-dropped' } } },
      },
      states: {
        byRequest: { description: 'Dropped for its own sake.' },
        withParent: {
          description: 'Dropped along with its parent, and reopens with it.',
          tags: 'droppedWithParent',
          on: { parentReopened: { target: '#node.open', actions: ['forgetOutcome', 'reopenChildren'] } },
        },
      },
    },
  },
})

/** A node's stored state: plain JSON. */
export interface NodeState {
  readonly value: StateValueFrom<typeof nodeMachine>
  readonly context: { readonly level: Level }
}
