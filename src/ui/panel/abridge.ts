/** Takes the words out of a projection's tree, because the host writes that state to disk every few seconds. */

import { findAmong, goalsOf, type Tree, type TreeNode } from '../../../machines/index.ts'

const NONE: readonly never[] = []

function blanked(nodes: readonly TreeNode[], old: readonly TreeNode[] = NONE): readonly TreeNode[] {
  if (nodes.length === 0) return nodes
  return nodes.map((node, index) => {
    const was = old.length > 0 ? findAmong(old, node.id, index) : undefined
    if (node === was) return node
    const children = blanked(node.children, was?.children)
    const outcome = node.outcome && { ...node.outcome, text: '' }
    return { ...node, title: '', detail: '', history: NONE, outcome, children }
  })
}

/**
 * Blanks every node that is not the very same in `before`, which must be abridged already. The run depends on which
 * moves the tree accepted, and on none of these words.
 */
export function abridge(tree: Tree, before: Tree): Tree {
  if (tree === before) return tree
  const goals = blanked(goalsOf(tree), goalsOf(before))
  return { ...tree, earlier: goals.slice(0, -1), goal: goals.at(-1) ?? null }
}
