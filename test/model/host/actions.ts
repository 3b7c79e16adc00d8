/** What a random run is made of. An action names nodes by position, so it still means something after shrinking. */

import * as fc from 'fast-check'

const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))
const act = (does, fields = {}) => fc.record({ does: fc.constant(does), ...fields }, { noNullPrototype: true })
const rarely = (arbitrary, once = 6) => weighted([once - 1, fc.constant(undefined)], [1, arbitrary])

/** The current node, or a position among the open nodes, or among all. */
const target = (currentWeight) =>
  weighted(
    [currentWeight, fc.constant('current')],
    [4, fc.nat(19).map((index) => `open ${index}`)],
    [1, fc.nat(19).map((index) => `any ${index}`)],
  )

const anyTarget = fc.nat(19).map((index) => `any ${index}`)

const check = fc.constantFrom('npm test', 'make')
/** The number of steps in each task. */
const shape = fc.array(fc.nat(4), { minLength: 1, maxLength: 5 })

/** Checkboxes for a task and its steps. */
const boxes = fc.array(fc.constantFrom(' ', ' ', 'x', '-'), { minLength: 1, maxLength: 4 })

/** What the person or another plugin may do at any moment. */
const meddling = weighted(
  [4, act('person steers')],
  [3, act('person queues')],
  [1, act('plugin injects')],
  [1, act('plugin queues')],
  [4, act('person finishes', { node: target(4) })],
  [3, act('person drops', { node: target(2) })],
  [2, act('person starts', { node: anyTarget })],
  [1, act('person waits', { node: target(4), waitsFor: fc.constant('The vendor') })],
  [1, act('person inserts', { node: target(4) })],
  [1, act('person moves', { node: target(1), other: target(4) })],
  [3, act('person commands', { line: fc.constantFrom('resume', 'pause', 'stop', 'resume', 'pause', 'reset') })],
  [1, act('person imports', { tasks: fc.array(boxes, { minLength: 1, maxLength: 3 }) })],
)
/** Stop is left out before a step, where the host itself drops the messages that it has claimed. */
const interruption = weighted([10, meddling], [1, act('person presses Stop')])

const call = weighted(
  [12, act('work', { meanwhile: rarely(interruption) })],
  [12, act('done', { node: target(40), checkFails: rarely(fc.constant(true), 3) })],
  [2, act('drop', { node: target(3) })],
  [2, act('start', { node: anyTarget })],
  [1, act('wait', { node: target(3), waitsFor: fc.constantFrom('The vendor', '') })],
  [1, act('insert', { node: target(4) })],
  [1, act('move', { node: target(1), other: target(4) })],
  [3, act('plan', { node: target(5), count: fc.integer({ min: 1, max: 3 }), check: rarely(check, 4) })],
  [2, act('update', { node: target(5), check: rarely(fc.constantFrom('npm test', 'make', ''), 2) })],
  [1, act('edit')],
  [1, act('status')],
  [1, act('create', { shape })],
)

const action = weighted(
  [24, act('model calls', { calls: call.map((one) => [one]) })],
  [8, act('model calls', { calls: fc.array(call, { minLength: 2, maxLength: 4 }) })],
  [3, act('model works', { responses: fc.integer({ min: 2, max: 14 }) })],
  [3, act('model answers')],
  [1, fc.oneof(act('model fails'), act('model is cut off'))],
  [9, interruption],
  [2, act('before the next step', { meanwhile: meddling })],
  [2, act('as the turn ends', { meanwhile: interruption })],
  [3, act('host restarts')],
  [2, act('plugin reloads')],
  [1, act('person forks')],
  [1, act('person compacts')],
)

export const runsOf = (mode: 'native' | 'code', maxLength: number) =>
  fc.record(
    {
      mode: fc.constant(mode),
      autoContinue: fc.boolean(),
      trimTokens: fc.constantFrom(0, 300),
      /** A small window makes the host compact by itself, in the middle of a turn. */
      smallWindow: fc.constantFrom(false, false, true),
      shape,
      actions: fc.array(action, { maxLength, size: 'max' }),
    },
    { noNullPrototype: true },
  )
