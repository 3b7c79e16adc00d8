/** Says how some responses changed the nodes that are still open. */

import { findNode, hasTag, type Tree } from '../../machines/index.ts'
import { clip, list } from '../protocol/strings.ts'
import type { Group } from '../state/units.ts'
import { changeWords } from './changes.ts'

const MAX_LISTED = 10
const MAX_LISTED_TITLE = 80

export function planChanges(groups: readonly Group[], tree: Tree): string {
  const changes = groups.flatMap(({ calls }) =>
    calls.flatMap(({ move }) => {
      if (move?.type !== 'plan' && move?.type !== 'update' && move?.type !== 'start') return []
      const node = findNode(tree, move.id)
      if (!node || !hasTag(node, 'open')) return []
      if (move.type !== 'plan') return changeWords(move)
      const titles = move.children.map(({ title }) => `"${clip(title, MAX_LISTED_TITLE)}"`)
      return `added ${list(titles, MAX_LISTED)} to ${node.id}`
    }),
  )
  return changes.length > 0
    ? `Plan changes: ${list([...new Set(changes)], MAX_LISTED, '; ')}. Each node is shown in full when its turn comes.`
    : ''
}
