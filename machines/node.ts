/** The lifecycle of one node: the same machine runs a goal, a task and a step. */

import { setup, type StateValueFrom } from 'xstate'
import type { EffectOf } from './memoise.ts'

/** The levels of a plan, from the top. */
export const LEVELS = ['goal', 'task', 'step'] as const
export type Level = (typeof LEVELS)[number]

/** Who asks for a move. */
export type Author = 'model' | 'person'

/** A node's children, as far as the rules care: it has none, one or more is open, or all have closed. */
export type Children = 'none' | 'open' | 'closed'

/** Why a node refuses a request. */
export type NodeRefusal =
  | 'not-current'
  | 'open-children'
  | 'result-required'
  | 'check-unmet'
  | 'too-deep'
  | 'already-done'
  | 'already-dropped'

/** Events carry facts and never text, so the machine has few states and every one can be tested. */
export type NodeEvent =
  // Requests, which are accepted or refused. `levels` is how deep the new children go.
  | { type: 'add'; levels: number }
  | { type: 'complete'; by: Author; children: Children; hasResult: boolean; checkMet: boolean }
  | { type: 'update' }
  | { type: 'drop' }
  // News from the tree.
  | { type: 'activate'; children: Children }
  | { type: 'childClosed'; children: Children }
  | { type: 'waiveGate' }
  | { type: 'treeChanged' }

/** What the machine asks for. The actions have no bodies: the caller of `transition` carries them out. */
const actions = {
  refuse: (_args: unknown, _params: { reason: NodeRefusal }) => {},
  attachChildren: () => {},
  revise: () => {},
  begin: () => {},
  startNextChild: () => {},
  dropChildren: () => {},
  recordOutcome: () => {},
  fold: () => {},
  notifyParent: () => {},
}
export type NodeEffect = EffectOf<typeof actions>

/**
 * A refusal is a transition with no target and the action `refuse`, so `snapshot.can()` is true for it.
 * `done` and `dropped` are not final states, because a final state could not refuse.
 */
export const nodeMachine = setup({
  types: {
    context: {} as { level: Level },
    input: {} as { level: Level } | undefined,
    events: {} as NodeEvent,
    tags: {} as 'open' | 'pending' | 'current' | 'checkpoint' | 'gate' | 'finished' | 'dropped',
  },
  guards: {
    byModel: ({ event }) => 'by' in event && event.by === 'model',
    checkUnmet: ({ event }) => event.type === 'complete' && event.by === 'model' && !event.checkMet,
    lacksResult: ({ event }) => 'hasResult' in event && !event.hasResult,
    hasOpenChildren: ({ event }) => 'children' in event && event.children === 'open',
    allChildrenClosed: ({ event }) => 'children' in event && event.children === 'closed',
    tooDeep: ({ context, event }) => 'levels' in event && LEVELS.indexOf(context.level) + event.levels >= LEVELS.length,
  },
  actions,
}).createMachine({
  id: 'node',
  context: ({ input }) => ({ level: input?.level ?? 'goal' }),
  initial: 'pending',
  on: {
    add: [
      { guard: 'tooDeep', actions: { type: 'refuse', params: { reason: 'too-deep' } } },
      { actions: 'attachChildren' },
    ],
    update: { actions: 'revise' },
    drop: '.dropped',
  },
  states: {
    pending: {
      description: 'Planned, and waiting for the nodes before it.',
      tags: ['open', 'pending'],
      on: {
        activate: [
          { guard: 'hasOpenChildren', target: 'executing.delegating', actions: 'begin' },
          { guard: 'allChildrenClosed', target: 'checkpoint', actions: 'begin' },
          { target: 'executing', actions: 'begin' },
        ],
        // Only the person may finish a node out of turn.
        complete: [
          { guard: 'byModel', actions: { type: 'refuse', params: { reason: 'not-current' } } },
          { guard: 'hasOpenChildren', actions: { type: 'refuse', params: { reason: 'open-children' } } },
          { guard: 'lacksResult', actions: { type: 'refuse', params: { reason: 'result-required' } } },
          { target: 'done' },
        ],
      },
    },
    executing: {
      description: 'Started, with work left in it or under it.',
      tags: 'open',
      initial: 'working',
      states: {
        working: {
          description: 'The model works on this node itself.',
          tags: 'current',
          on: {
            add: [
              { guard: 'tooDeep', actions: { type: 'refuse', params: { reason: 'too-deep' } } },
              { target: '#node.executing.delegating', actions: 'attachChildren' },
            ],
            complete: [
              { guard: 'lacksResult', actions: { type: 'refuse', params: { reason: 'result-required' } } },
              { guard: 'checkUnmet', actions: { type: 'refuse', params: { reason: 'check-unmet' } } },
              { target: '#node.done' },
            ],
          },
        },
        delegating: {
          description: 'A descendant is the current node.',
          entry: 'startNextChild',
          on: {
            childClosed: [{ guard: 'allChildrenClosed', target: '#node.checkpoint' }, { actions: 'startNextChild' }],
            complete: { actions: { type: 'refuse', params: { reason: 'open-children' } } },
          },
        },
      },
    },
    checkpoint: {
      description: 'Every child has closed. The model must finish the node, extend it or drop it.',
      tags: ['open', 'current', 'checkpoint'],
      initial: 'gated',
      on: {
        add: [
          { guard: 'tooDeep', actions: { type: 'refuse', params: { reason: 'too-deep' } } },
          { target: '#node.executing.delegating', actions: 'attachChildren' },
        ],
        complete: [
          { guard: 'lacksResult', actions: { type: 'refuse', params: { reason: 'result-required' } } },
          { guard: 'checkUnmet', actions: { type: 'refuse', params: { reason: 'check-unmet' } } },
          { target: '#node.done' },
        ],
      },
      states: {
        gated: {
          description: 'Work tools are refused.',
          tags: 'gate',
          on: { waiveGate: 'waived' },
        },
        waived: {
          description: 'Work tools pass until the tree next changes.',
          on: { treeChanged: 'gated' },
        },
      },
    },
    done: {
      description: 'Finished with a result. It never changes again.',
      tags: 'finished',
      entry: ['recordOutcome', 'fold', 'notifyParent'],
      on: {
        add: { actions: { type: 'refuse', params: { reason: 'already-done' } } },
        complete: { actions: { type: 'refuse', params: { reason: 'already-done' } } },
        update: { actions: { type: 'refuse', params: { reason: 'already-done' } } },
        drop: { actions: { type: 'refuse', params: { reason: 'already-done' } } },
      },
    },
    dropped: {
      description: 'Given up, with all that was open under it. It never changes again.',
      tags: 'dropped',
      entry: ['dropChildren', 'recordOutcome', 'fold', 'notifyParent'],
      on: {
        add: { actions: { type: 'refuse', params: { reason: 'already-dropped' } } },
        complete: { actions: { type: 'refuse', params: { reason: 'already-dropped' } } },
        update: { actions: { type: 'refuse', params: { reason: 'already-dropped' } } },
        drop: { actions: { type: 'refuse', params: { reason: 'already-dropped' } } },
      },
    },
  },
})

/** A node's stored state: plain JSON. */
export interface NodeState {
  readonly value: StateValueFrom<typeof nodeMachine>
  readonly context: { readonly level: Level }
}
