/** Takes long texts out of a projection's tree, because the host writes that state to disk every few seconds. */

import { findAmong, goalsOf, type Tree, type TreeNode } from '../../../machines/index.ts'

/** Rewords every node that is not the very same in `before`, which must be abridged already. */
export function abridge(tree: Tree, before: Tree, reword: (node: TreeNode) => TreeNode): Tree {
  if (tree === before) return tree
  const renew = (nodes: readonly TreeNode[], old: readonly TreeNode[] = []): TreeNode[] =>
    nodes.map((node, index) => {
      const was = findAmong(old, node.id, index)
      return node === was ? node : { ...reword(node), children: renew(node.children, was?.children) }
    })
  const goals = renew(goalsOf(tree), goalsOf(before))
  return { ...tree, earlier: goals.slice(0, -1), goal: goals.at(-1) ?? null }
}
