/** Holds the outcome machine to what the events so far say of an outcome. */

import assert from 'node:assert/strict'
import { initialOutcome, outcomeMachine, outcomeSnapshot, transitionOutcome } from '../../../machines/index.ts'
import { followEveryPath } from '../graph/paths.ts'

const BOTH = [true, false]
const EVENTS = [
  ...['spelledOut', 'summaryWritten', 'compacted', 'requestStarted'].map((type) => ({ type })),
  ...BOTH.flatMap((answered) => BOTH.map((withTools) => ({ type: 'requestEnded', answered, withTools }))),
]

const is = (type) => (event) => event.type === type

/** Whether a summary is in the context after these events. */
const summaryStands = (events) => events.findLastIndex(is('summaryWritten')) > events.findLastIndex(is('compacted'))

/** The model has read an outcome if it wrote it, or answered a request in which a summary stood. */
const wasRead = (events) =>
  events.some((event, at) => (summaryStands(events.slice(0, at)) ? event.answered : event.type === 'spelledOut'))

/** A fold is settled by a summary, or by a whole request in which the plugin had its say and wrote none. */
const wasSettled = (events) =>
  events.some(
    (event, at) =>
      event.type === 'summaryWritten' || (event.withTools && events.slice(0, at).some(is('requestStarted'))),
  )

function check(_snapshot, event, before) {
  const events = [...before, event]
  const next = outcomeSnapshot(events.reduce((state, each) => transitionOutcome(state, each).state, initialOutcome))
  assert.equal(next.hasTag('unread'), !wasRead(events), 'It is unread until the model has read it.')
  assert.equal(next.hasTag('owed'), !wasRead(events) && !summaryStands(events), 'An unread outcome is in view or owed.')
  assert.equal(next.hasTag('foldDue'), !wasSettled(events), 'A fold is due until it is settled.')
}

export const OUTCOME_CHECKS = {
  'an outcome is owed until it is in view, and its fold until the plugin has had its say, on every path': () =>
    followEveryPath(outcomeMachine, { events: EVENTS, check }),
}
