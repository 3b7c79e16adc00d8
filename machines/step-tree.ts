/** The tree's transition function. */

import { fromTransition } from 'xstate'
import { childrenOf } from './children.ts'
import { countDrafts } from './draft.ts'
import { isWithin, parentOf } from './ids.ts'
import type { Observer } from './memoise.ts'
import type { Author } from './node.ts'
import { openChild, Router } from './router.ts'
import { emptyReport, type TreeChange, type TreeEvent } from './tree-event.ts'
import { currentNode, emptyTree, findNode, goalsOf, hasTag, nextGoalId, openGoalOf, pathTo } from './tree.ts'
import type { Tree, TreeNode } from './tree.ts'

type EventOf<Type> = Extract<TreeEvent, { type: Type }>

/** A goal has no parent to give it the turn, so it gets it here. One that changes is the goal in hand. */
function moveNode(tree: Tree, router: Router, id: string, move: (node: TreeNode) => TreeNode): Tree {
  const [top, ...path] = pathTo(tree, id)
  if (!top) {
    router.refusal ??= { reason: 'unknown-node', id }
    return tree
  }
  const goal = router.activate(router.along(top, path, move))
  if (goal === top) return tree
  return { ...tree, goal, earlier: top === tree.goal ? tree.earlier : goalsOf(tree).filter((other) => other !== top) }
}

/** Tells the open goal, if there is one, that the goal of `id` is to open. */
function makeWay(tree: Tree, router: Router, id: string, by: Author, replace = false): Tree {
  const open = openGoalOf(tree)
  if (!open || isWithin(id, open.id)) return tree
  return { ...tree, goal: router.send(open, { type: 'makeWay', replace }, { text: `Replaced by ${id}.`, by }) }
}

function create(tree: Tree, router: Router, { goal: draft, by, replace }: EventOf<'create'>): Tree {
  const id = nextGoalId(tree)
  const earlier = goalsOf(makeWay(tree, router, id, by, replace))
  return { earlier, goal: router.activate(router.build(id, 'goal', draft)), size: tree.size + countDrafts([draft]) }
}

function update(tree: Tree, router: Router, { id, wording, waitsFor, before: beforeId }: EventOf<'update'>): Tree {
  return moveNode(tree, router, id, (node) => {
    const reworded = router.send(node, { type: 'update' }, { wording })
    const next = waitsFor === undefined ? reworded : router.wait(reworded, waitsFor)
    if (beforeId === undefined) return next
    const before = openChild(findNode(tree, parentOf(id)), beforeId)
    return router.send(next, { type: 'move', misplaced: !before || before === node }, { before })
  })
}

/** A node whose open children all wait can start only with one of them, which is the first. */
function starterOf(node: TreeNode): TreeNode {
  const child = childrenOf(node) === 'waiting' && node.children.find((each) => hasTag(each, 'open'))
  return child ? starterOf(child) : node
}

function start(tree: Tree, router: Router, { id, reason, by }: EventOf<'start'>): Tree {
  const asked = findNode(tree, id)
  const free = asked ? makeWay(tree, router, id, by) : tree
  return moveNode(free, router, asked ? starterOf(asked).id : id, (node) => router.start(node, reason))
}

function apply(tree: Tree, router: Router, event: TreeEvent): Tree {
  switch (event.type) {
    case 'create':
      return create(tree, router, event)
    case 'plan': {
      const grown = moveNode(tree, router, event.id, (node) => router.add(node, event.children, event.before))
      return { ...grown, size: tree.size + countDrafts(event.children) }
    }
    case 'update':
      return update(tree, router, event)
    case 'start':
      return start(tree, router, event)
    case 'done':
      return moveNode(tree, router, event.id, (node) => router.complete(node, event.result, event.by, event.checkMet))
    case 'drop':
      return moveNode(tree, router, event.id, (node) =>
        router.send(node, { type: 'drop' }, { text: event.reason, by: event.by }),
      )
    case 'waiveGate':
      return tree
  }
}

/** Applies one event. Pure: it copies one path of the tree, and never throws for a move that it refuses. */
export function stepTree(tree: Tree, event: TreeEvent, observe?: Observer): TreeChange {
  const router = new Router(observe)
  const next = apply(tree, router, event)
  const { refusal, report } = router
  if (refusal) return { tree, refusal, ...emptyReport() }
  // A node that has only now got the turn has no news to hear.
  const current = currentNode(next)
  if (!current || report.begun.includes(current.id)) return { tree: next, ...report }
  const [type, teller] = [event.type === 'waiveGate' ? event.type : 'treeChanged', new Router(observe)] as const
  return { tree: moveNode(next, teller, current.id, (node) => teller.send(node, { type })), ...report }
}

/** The tree as actor logic, for `createActor` and for graph traversal. */
export const treeLogic = fromTransition((tree: Tree, event: TreeEvent) => stepTree(tree, event).tree, emptyTree)
