/** What a move did to the plan, in words for the model and the person alike. */

import {
  childId,
  findNode,
  hasTag,
  parentOf,
  type Tree,
  type TreeChange,
  type TreeEvent,
} from '../../machines/index.ts'
import { clip, list, oneLine } from '../protocol/strings.ts'

const MAX_LISTED = 8
const MAX_REASON = 2000

export const idRange = (first = '', last = ''): string => (first === last ? first : `${first} to ${last}`)

/** The ids that a `plan` gave. */
export function addedIds({ id, children }: Extract<TreeEvent, { type: 'plan' }>, tree: Tree): string {
  const given = findNode(tree, id)?.children.length ?? 0
  return idRange(childId(id, given - children.length), childId(id, given - 1))
}

const because = (text: string): string => text && ` (${clip(oneLine(text), MAX_REASON)})`

/** An `update` or a `start`, for a list of changes. For example: moved g1.3 before g1.1. */
export function changeWords(event: TreeEvent): string[] {
  if (event.type === 'start') return [`started ${event.id}${because(event.reason)}`]
  if (event.type !== 'update') return []
  const { id, wording, before, waitsFor } = event
  return [
    Object.values(wording).some((text) => text !== undefined) && `reworded ${id}`,
    before && `moved ${id} before ${before}`,
    waitsFor && `made ${id} wait${because(waitsFor)}`,
    waitsFor === '' && `ended the wait of ${id}`,
  ].flatMap((words) => words || [])
}

export const reopenedLine = ({ reopened }: TreeChange): string =>
  reopened.length > 0 ? `Open again: ${list(reopened, MAX_LISTED)}.` : ''

/** Names the node that lost the turn to another, and says when it goes on. */
export function interruptedLine({ tree, interrupted: [top = '', ...below] }: TreeChange): string {
  const siblings = findNode(tree, parentOf(top))?.children ?? []
  const ahead = siblings
    .slice(
      0,
      siblings.findIndex(({ id }) => id === top),
    )
    .findLast((node) => hasTag(node, 'ready'))
  return ahead ? `${below.at(-1) ?? top} is interrupted, and goes on after ${ahead.id}.` : ''
}
