/** What a tool replies when it moves the tree. */

import {
  currentNode,
  findNode,
  type Tree,
  type TreeEvent,
  type TreeNode,
  type TreeChange,
} from '../../machines/index.ts'
import { lines } from '../protocol/strings.ts'
import { briefing, nextAction } from './node.ts'

export const NO_FOLDING =
  'This DSH has a newer session format than the plugin knows, so nothing is folded or continued.'

function idRange(nodes: readonly TreeNode[]): string {
  const [first, last] = [nodes[0]?.id ?? '', nodes.at(-1)?.id ?? '']
  return first === last ? first : `${first} to ${last}`
}

/** The reply to an accepted move. Replay counts a `create` only if its reply begins `Created goal g<N>`. */
export function moveReply(before: Tree, event: TreeEvent, { tree, closed }: TreeChange): string {
  const current = currentNode(tree)
  switch (event.type) {
    case 'create': {
      const replaced = closed.length > 0 ? ` The open goal ${before.goal?.id} was dropped.` : ''
      return lines(
        `Created goal ${tree.goal?.id} with ${idRange(tree.goal?.children ?? [])}.${replaced}`,
        nextAction(current),
      )
    }
    case 'plan':
      return lines(
        `Added ${idRange(findNode(tree, event.id)?.children.slice(-event.children.length) ?? [])}.`,
        nextAction(current),
      )
    case 'update':
      return lines(`Updated ${event.id}.`, nextAction(current))
    case 'done':
    case 'drop': {
      const moved = current?.id !== currentNode(before)?.id
      return lines(
        `${event.type === 'done' ? 'Finished' : 'Dropped'} ${event.id}.`,
        (moved ? briefing : nextAction)(current),
      )
    }
    case 'waiveGate':
      return nextAction(current)
  }
}
