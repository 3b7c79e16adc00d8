/** What a tool replies when it moves the tree. */

import { currentNode, findNode, type Tree, type TreeChange, type TreeEvent } from '../../machines/index.ts'
import { lines } from '../protocol/strings.ts'
import { addedIds, idRange, interruptedLine, reopenedLine } from './changes.ts'
import { briefing, nextAction } from './node.ts'

export const NO_FOLDING =
  'This DSH has a newer session format than the plugin knows, so nothing is folded or continued.'

/** What was done. Replay counts a `create` only if its reply begins `Created goal g<N>`. */
function headline(event: TreeEvent, tree: Tree): string {
  switch (event.type) {
    case 'create':
      return `Created goal ${tree.goal?.id} with ${idRange(tree.goal?.children[0]?.id, tree.goal?.children.at(-1)?.id)}.`
    case 'plan':
      return `Added ${addedIds(event, tree)}${event.before ? ` before ${event.before}` : ''}.`
    case 'update':
      return `Updated ${event.id}.`
    case 'start':
      return `Started ${event.id}.`
    case 'done':
      return `Finished ${event.id}.${findNode(tree, event.id)?.check ? ' Its check passed.' : ''}`
    case 'drop':
      return `Dropped ${event.id}.`
    case 'waiveGate':
      return ''
  }
}

/** The reply to an accepted move. A node that gets the turn is described, unless this very call has done that. */
export function moveReply(before: Tree, event: TreeEvent, change: TreeChange): string {
  const { tree } = change
  const current = currentNode(tree)
  const isNews = current?.id !== currentNode(before)?.id && event.type !== 'create' && event.type !== 'plan'
  const next = (isNews ? briefing : nextAction)(current, tree)
  return lines(headline(event, tree), reopenedLine(change), interruptedLine(change), next)
}
