/** Finds what the person can do with a node by trying each move, so that the page needs no rule of its own. */

import { findNode, parentOf, stepTree, type Tree } from '../../../machines/index.ts'
import { STEERING_MOVES, type SteeringVerb } from '../../protocol/steering-moves.ts'
import type { Offers } from './views.ts'

const VERBS = Object.keys(STEERING_MOVES) as SteeringVerb[]

export function offersFor(tree: Tree, id: string): Offers {
  function accepts(verb: SteeringVerb, words: string): boolean {
    const { refusal, begun } = stepTree(tree, STEERING_MOVES[verb](id, words))
    // Starting a node that has the turn is accepted, and does nothing.
    return !refusal && (verb !== 'start' || begun.length > 0)
  }
  const moves = VERBS.filter((verb) => accepts(verb, 'Words')).map((verb) => [verb, { needsWords: !accepts(verb, '') }])
  const siblings = findNode(tree, parentOf(id))?.children.map((sibling) => sibling.id) ?? []
  return {
    moves: Object.fromEntries(moves) as Offers['moves'],
    order: siblings.filter((other) => other === id || accepts('move', other)),
  }
}
