/** What follows when a node closes: its outcome has to reach the model, and its work has to leave the context. */

import { initialTransition, setup, type StateValueFrom } from 'xstate'
import { memoise } from './memoise.ts'

export type OutcomeEvent =
  /** The outcome stands in the model's own call, word for word. */
  | { type: 'spelledOut' }
  | { type: 'summaryWritten' }
  /** The host's compaction took the summary. */
  | { type: 'compacted' }
  | { type: 'requestStarted' }
  /** `withTools` says whether the request offered the plugin's tools, which shows that the plugin had its say. */
  | { type: 'requestEnded'; answered: boolean; withTools: boolean }

export const outcomeMachine = setup({
  types: {
    events: {} as OutcomeEvent,
    tags: {} as 'owed' | 'unread' | 'foldDue',
  },
  guards: {
    answered: ({ event }) => 'answered' in event && event.answered,
    withTools: ({ event }) => 'withTools' in event && event.withTools,
  },
}).createMachine({
  id: 'outcome',
  type: 'parallel',
  states: {
    news: {
      description: 'The way of the outcome to the model.',
      initial: 'owed',
      states: {
        owed: {
          description: 'No message in the context holds it.',
          tags: ['owed', 'unread'],
          on: { spelledOut: 'read', summaryWritten: 'written' },
        },
        written: {
          description: 'A summary holds it, and no response has followed.',
          tags: 'unread',
          on: { compacted: 'owed', requestEnded: { guard: 'answered', target: 'read' } },
        },
        read: { description: 'The model has read it, or wrote it.' },
      },
    },
    fold: {
      description: "The way of the node's work out of the context.",
      initial: 'due',
      states: {
        due: {
          description: 'The work folds before the next request, if that shrinks the context.',
          tags: 'foldDue',
          on: { summaryWritten: 'settled', requestStarted: 'passedOver' },
        },
        passedOver: {
          description: 'A request went out with no summary. The fold stays due if the plugin was not there.',
          tags: 'foldDue',
          on: { summaryWritten: 'settled', requestEnded: { guard: 'withTools', target: 'settled' } },
        },
        settled: { description: "Folded, or left to the parent's fold." },
      },
    },
  },
})

/** An outcome's stored state: plain JSON. */
export interface OutcomeState {
  readonly value: StateValueFrom<typeof outcomeMachine>
  readonly context: object
}

export const { transition: transitionOutcome, snapshot: outcomeSnapshot } = memoise<
  typeof outcomeMachine,
  OutcomeState,
  never
>(outcomeMachine)

export const initialOutcome: OutcomeState = { value: initialTransition(outcomeMachine)[0].value, context: {} }
