/** The commands with which the person moves one node, as machine events. Each takes an id and the words after it. */

import { parentOf, type TreeEvent } from '../../machines/index.ts'
import { tidyId } from './loose.ts'
import { oneLine } from './strings.ts'

const by = 'person'

export const STEERING_MOVES = {
  add: (id, title) => ({ type: 'plan', id, children: [{ title: oneLine(title) }], by }),
  insert: (before, title) => ({
    type: 'plan',
    id: parentOf(before) || before,
    children: [{ title: oneLine(title) }],
    before,
    by,
  }),
  rename: (id, title) => ({ type: 'update', id, wording: { title: oneLine(title) }, by }),
  move: (id, place) => ({ type: 'update', id, wording: {}, before: tidyId(place).replace(/^before/, ''), by }),
  start: (id, reason) => ({ type: 'start', id, reason, by }),
  wait: (id, waitsFor) => ({ type: 'update', id, wording: {}, waitsFor, by }),
  done: (id, result) => ({ type: 'done', id, result, by, checkMet: false }),
  drop: (id, reason) => ({ type: 'drop', id, reason, by }),
} satisfies Record<string, (id: string, text: string) => TreeEvent>

export type SteeringVerb = keyof typeof STEERING_MOVES

export const isSteeringVerb = (verb: string): verb is SteeringVerb => Object.hasOwn(STEERING_MOVES, verb)
