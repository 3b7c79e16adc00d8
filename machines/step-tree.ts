/** The tree's transition function. */

import { fromTransition } from 'xstate'
import { childrenOf } from './children.ts'
import { countDrafts } from './draft.ts'
import { isWithin, parentOf } from './ids.ts'
import type { Observer } from './memoise.ts'
import type { Author } from './node.ts'
import * as router from './router.ts'
import type { Route } from './router.ts'
import { emptyReport, type TreeChange, type TreeEvent } from './tree-event.ts'
import { currentNode, emptyTree, findNode, goalsOf, hasTag, nextGoalId, openGoalOf, pathTo } from './tree.ts'
import type { Tree, TreeNode } from './tree.ts'

type EventOf<Type> = Extract<TreeEvent, { type: Type }>

/** A goal has no parent to give it the turn, so it gets it here. One that changes is the goal in hand. */
function moveNode(tree: Tree, route: Route, id: string, move: (node: TreeNode) => TreeNode): Tree {
  const path = pathTo(tree, id)
  const top = path.shift()
  if (!top) {
    route.refusal ??= { reason: 'unknown-node', id }
    return tree
  }
  const goal = router.activate(route, router.along(route, top, path, move))
  if (goal === top) return tree
  return { ...tree, goal, earlier: top === tree.goal ? tree.earlier : goalsOf(tree).filter((other) => other !== top) }
}

/** Tells the open goal, if there is one, that the goal of `id` is to open. */
function makeWay(tree: Tree, route: Route, id: string, by: Author, replace = false): Tree {
  const open = openGoalOf(tree)
  if (!open || isWithin(id, open.id)) return tree
  return { ...tree, goal: router.send(route, open, { type: 'makeWay', replace }, { text: `Replaced by ${id}.`, by }) }
}

function create(tree: Tree, route: Route, { goal: draft, by, replace }: EventOf<'create'>): Tree {
  const id = nextGoalId(tree)
  const earlier = goalsOf(makeWay(tree, route, id, by, replace))
  return {
    earlier,
    goal: router.activate(route, router.build(route, id, 'goal', draft)),
    size: tree.size + countDrafts([draft]),
  }
}

function update(tree: Tree, route: Route, { id, wording, waitsFor, before: beforeId }: EventOf<'update'>): Tree {
  return moveNode(tree, route, id, (node) => {
    const reworded = router.send(route, node, { type: 'update' }, { wording })
    const next = waitsFor === undefined ? reworded : router.wait(route, reworded, waitsFor)
    if (beforeId === undefined) return next
    const before = router.openChild(findNode(tree, parentOf(id)), beforeId)
    return router.send(route, next, { type: 'move', misplaced: !before || before === node }, { before })
  })
}

/** A node whose open children all wait can start only with one of them, which is the first. */
function starterOf(node: TreeNode): TreeNode {
  const child = childrenOf(node) === 'waiting' && node.children.find((each) => hasTag(each, 'open'))
  return child ? starterOf(child) : node
}

function start(tree: Tree, route: Route, { id, reason, by }: EventOf<'start'>): Tree {
  const asked = findNode(tree, id)
  const free = asked ? makeWay(tree, route, id, by) : tree
  return moveNode(free, route, asked ? starterOf(asked).id : id, (node) => router.start(route, node, reason))
}

function apply(tree: Tree, route: Route, event: TreeEvent): Tree {
  switch (event.type) {
    case 'create':
      return create(tree, route, event)
    case 'plan': {
      const grown = moveNode(tree, route, event.id, (node) => router.add(route, node, event.children, event.before))
      return { ...grown, size: tree.size + countDrafts(event.children) }
    }
    case 'update':
      return update(tree, route, event)
    case 'start':
      return start(tree, route, event)
    case 'done':
      return moveNode(tree, route, event.id, (node) =>
        router.complete(route, node, event.result, event.by, event.checkMet),
      )
    case 'drop':
      return moveNode(tree, route, event.id, (node) =>
        router.send(route, node, { type: 'drop' }, { text: event.reason, by: event.by }),
      )
    case 'waiveGate':
      return tree
  }
}

/** Applies one event. Pure: it copies one path of the tree, and never throws for a move that it refuses. */
export function stepTree(tree: Tree, event: TreeEvent, observe?: Observer): TreeChange {
  const route = router.newRoute(observe)
  const next = apply(tree, route, event)
  const { refusal, report } = route
  if (refusal) return { tree, refusal, ...emptyReport() }
  // A node that has only now got the turn has no news to hear.
  const current = currentNode(next)
  if (!current || report.begun.includes(current.id)) return { tree: next, ...report }
  const type = event.type === 'waiveGate' ? event.type : 'treeChanged'
  const news = router.newRoute(observe)
  return { tree: moveNode(next, news, current.id, (node) => router.send(news, node, { type })), ...report }
}

/** The tree as actor logic, for `createActor` and for graph traversal. */
export const treeLogic = fromTransition((tree: Tree, event: TreeEvent) => stepTree(tree, event).tree, emptyTree)
