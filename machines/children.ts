/** A node's children in the plan's order. Each change keeps the cursor on the first one that is ready. */

import type { Children } from './node.ts'
import { hasTag, type TreeNode } from './tree.ts'

/** The child that has the turn, or would get it. */
export const firstReady = ({ children, cursor }: TreeNode): TreeNode | undefined => children[cursor]

export function childrenOf(node: TreeNode): Children {
  if (firstReady(node)) return 'ready'
  if (node.children.length === 0) return 'none'
  return node.children.some((child) => hasTag(child, 'open')) ? 'waiting' : 'closed'
}

/** The node with other children, of which the first `unchanged` are as they were. */
export function withChildren(node: TreeNode, children: readonly TreeNode[], unchanged = 0): TreeNode {
  let cursor = Math.min(node.cursor, unchanged)
  for (let child = children[cursor]; child && !hasTag(child, 'ready'); child = children[cursor]) cursor += 1
  return { ...node, children, cursor }
}

/** `Array.with` takes a slow path for arrays that `map` has made, and replay comes here for every move. */
export function withChild(node: TreeNode, old: TreeNode, child: TreeNode): TreeNode {
  const position = node.children.indexOf(old)
  const children = node.children.slice()
  children[position] = child
  return withChildren(node, children, position)
}

/** The node with more children, which go last unless they go `before` one. */
export function withAdded(node: TreeNode, added: readonly TreeNode[], before?: TreeNode): TreeNode {
  const position = before ? node.children.indexOf(before) : node.children.length
  return withChildren(node, node.children.toSpliced(position, 0, ...added), position)
}

/** The node with one child put right before another. */
export function withMoved(node: TreeNode, child: TreeNode, before: TreeNode): TreeNode {
  if (child === before) return node
  const from = node.children.indexOf(child)
  const children = node.children.toSpliced(from, 1)
  const to = children.indexOf(before)
  children.splice(to, 0, child)
  return withChildren(node, children, Math.min(from, to))
}
