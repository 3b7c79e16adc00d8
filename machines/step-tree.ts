/** The tree's transition function. */

import { fromTransition } from 'xstate'
import { Router } from './router.ts'
import type { Observer } from './memoise.ts'
import { countDrafts, type Draft, type TreeEvent, type TreeChange } from './tree-event.ts'
import type { Author } from './node.ts'
import { currentNode, emptyTree, goalsOf, nextGoalId, openGoalOf, pathTo, type Tree, type TreeNode } from './tree.ts'

function moveNode(tree: Tree, router: Router, id: string, move: (node: TreeNode) => TreeNode): Tree {
  const [top, ...path] = pathTo(tree, id)
  if (!top) {
    router.refusal = { reason: 'unknown-node', id }
    return tree
  }
  const goal = router.along(top, path, move)
  return goal === top ? tree : { ...tree, goal }
}

function tellCurrent(tree: Tree, router: Router, type: 'waiveGate' | 'treeChanged'): Tree {
  const current = currentNode(tree)
  return current ? moveNode(tree, router, current.id, (node) => router.send(node, { type })) : tree
}

function create(tree: Tree, router: Router, draft: Draft, by: Author): Tree {
  const id = nextGoalId(tree)
  const open = openGoalOf(tree)
  const earlier = open ? { ...tree, goal: router.drop(open, `Replaced by ${id}.`, by) } : tree
  const goal = router.activate(router.build(id, 'goal', draft))
  return { earlier: goalsOf(earlier), goal, size: tree.size + countDrafts([draft]) }
}

function change(tree: Tree, router: Router, event: Exclude<TreeEvent, { type: 'waiveGate' }>): Tree {
  switch (event.type) {
    case 'create':
      return create(tree, router, event.goal, event.by)
    case 'plan': {
      const grown = moveNode(tree, router, event.id, (node) => router.add(node, event.children))
      return { ...grown, size: tree.size + countDrafts(event.children) }
    }
    case 'update':
      return moveNode(tree, router, event.id, (node) => router.send(node, { type: 'update' }, event))
    case 'done':
      return moveNode(tree, router, event.id, (node) => router.complete(node, event.result, event.by, event.checkMet))
    case 'drop':
      return moveNode(tree, router, event.id, (node) => router.drop(node, event.reason, event.by))
  }
}

/** Applies one event. Pure: it copies one path of the tree, and never throws for a move that it refuses. */
export function stepTree(tree: Tree, event: TreeEvent, observe?: Observer): TreeChange {
  const router = new Router(observe)
  const next = event.type === 'waiveGate' ? tree : change(tree, router, event)
  const { refusal, begun, closed } = router
  if (refusal) return { tree, refusal, begun: [], closed: [] }
  return { tree: tellCurrent(next, router, event.type === 'waiveGate' ? 'waiveGate' : 'treeChanged'), begun, closed }
}

/** The tree as actor logic, for `createActor` and for graph traversal. */
export const treeLogic = fromTransition((tree: Tree, event: TreeEvent) => stepTree(tree, event).tree, emptyTree)
