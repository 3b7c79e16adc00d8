/** Holds the node machine to the lifecycle rules. */

import assert from 'node:assert/strict'
import { transition } from 'xstate'
import { LEVELS, nodeMachine } from '../../../machines/index.ts'
import { followEveryPath } from '../graph/paths.ts'
import { LIFECYCLE } from '../rules/lifecycle.ts'

const BOTH = [true, false]
const CHILDREN = ['none', 'ready', 'waiting', 'closed']
const PLAIN = ['update', 'wait', 'drop', 'interrupt', 'parentDropped', 'parentReopened', 'waiveGate', 'treeChanged']

const EVENTS = [
  ...PLAIN.map((type) => ({ type })),
  ...BOTH.flatMap((fact) => [
    ...[1, 2, 3].map((levels) => ({ type: 'add', levels, misplaced: fact })),
    { type: 'move', misplaced: fact },
    { type: 'start', hasReason: fact },
    { type: 'makeWay', replace: fact },
  ]),
  ...CHILDREN.flatMap((children) => [
    ...['activate', 'childrenChanged', 'endWait'].map((type) => ({ type, children })),
    ...['model', 'person'].flatMap((by) =>
      BOTH.flatMap((hasResult) => BOTH.map((checkMet) => ({ type: 'complete', by, children, hasResult, checkMet }))),
    ),
  ]),
]

function answerOf(snapshot, event) {
  const [next, actions] = transition(nodeMachine, snapshot, event)
  const moved = JSON.stringify(next.value) !== JSON.stringify(snapshot.value)
  return { next, moved, asks: actions.map(({ type }) => type) }
}

function check(snapshot, event) {
  const { next, moved, asks } = answerOf(snapshot, event)
  const [was, is] = [snapshot, next].map((each) => (tag) => each.hasTag(tag))
  const seen = { level: snapshot.context.level, event, was, is, moved, asks }
  for (const [rule, holds] of Object.entries(LIFECYCLE)) assert.ok(holds(seen), `Broken rule: ${rule}.`)
}

export const NODE_CHECKS = {
  'the node machine keeps the lifecycle on every path, at each level': () =>
    followEveryPath(nodeMachine, { inputs: LEVELS.map((level) => ({ level })), events: EVENTS, check }),

  'an interrupted node answers every event as a pending one does, so a search may take them for one'() {
    const answers = (queued) =>
      EVENTS.map((event) => {
        const snapshot = nodeMachine.resolveState({ value: { open: { queued } }, context: { level: 'task' } })
        const { next, moved, asks } = answerOf(snapshot, event)
        return [event, moved && next.value, asks]
      })
    assert.deepEqual(answers('interrupted'), answers('pending'))
  },
}
