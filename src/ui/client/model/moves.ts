/** The person's moves: their keys, and the commands that carry them out. The host says which are possible. */

import type { Offers } from '../../panel/views.ts'

/** In the order of their buttons, each with its key in the tree. */
export const KEYS = {
  start: 'S',
  done: 'F',
  wait: 'W',
  drop: 'Delete',
  add: 'A',
  insert: 'I',
  rename: 'F2',
  up: 'Alt+ArrowUp',
  down: 'Alt+ArrowDown',
} as const

export type Action = keyof typeof KEYS

export const ACTIONS = Object.keys(KEYS) as Action[]

export function actionFor({ key, altKey }: Pick<KeyboardEvent, 'key' | 'altKey'>): Action | undefined {
  const pressed = `${altKey ? 'Alt+' : ''}${key}`.toLowerCase()
  return ACTIONS.find((action) => KEYS[action].toLowerCase() === pressed)
}

/** The commands that put `id` where `target` stands in `order`; none if either is not in it. */
export function linesToPlace(order: readonly string[], id: string, target = ''): string[] {
  const [from, to] = [order.indexOf(id), order.indexOf(target)]
  if (from < 0 || to < 0 || from === to) return []
  const before = order[to > from ? to + 1 : to]
  if (before) return [`move ${id} ${before}`]
  // A move names what comes after, so the last place takes a change of places with the last node.
  return [...(to > from + 1 ? [`move ${id} ${target}`] : []), `move ${target} ${id}`]
}

export const linesToShift = ({ order }: Offers, id: string, way: 'up' | 'down'): string[] =>
  linesToPlace(order, id, order[order.indexOf(id) + (way === 'up' ? -1 : 1)])

export const isOffered = (offers: Offers, id: string, action: Action): boolean =>
  action === 'up' || action === 'down' ? linesToShift(offers, id, action).length > 0 : action in offers.moves
