/** Delivers events to nodes and carries out the actions that their machine names. It decides nothing itself. */

import { childrenOf, firstReady, withAdded, withChild, withChildren, withMoved } from './children.ts'
import { levelsOf, numbered, type Draft } from './draft.ts'
import { childId, findAmong } from './ids.ts'
import type { Observer } from './memoise.ts'
import type { Author, Level, NodeEffect, NodeEvent } from './node.ts'
import { emptyReport, isVisible, type Refusal } from './tree-event.ts'
import { checkOutcomeOf, hasTag, levelOf, newNode, transitionNode } from './tree.ts'
import type { NodeTag, TreeNode, Wording } from './tree.ts'

/** What travels beside a machine event: the text and the nodes that its actions need. */
interface Payload {
  readonly drafts?: readonly Draft[]
  readonly wording?: Partial<Wording>
  readonly text?: string
  readonly by?: Author
  /** The open node before which new children, or the node itself, go. */
  readonly before?: TreeNode
  /** The child that was first in line until the children changed. */
  readonly wasFirst?: TreeNode
}

/** What a child asks of its parent, to be done on the way back up. */
interface Ask extends Pick<Payload, 'text' | 'before'> {
  readonly type: 'notifyParent' | 'takePlace' | 'goFirst' | 'queueUp'
}

/** The open child with this id, if there is one. */
export function openChild(node: TreeNode | undefined, id: string | undefined): TreeNode | undefined {
  const child = node && id !== undefined ? findAmong(node.children, id) : undefined
  return child && hasTag(child, 'open') ? child : undefined
}

/**
 * One tree event on its way, with what the machines have reported so far. It is no class, because V8 drops its
 * compiled code for a class whenever no instance is left.
 */
export interface Route {
  refusal: Refusal | undefined
  readonly report: ReturnType<typeof emptyReport>
  readonly asks: Map<string, Ask>
  readonly observe: Observer | undefined
}

export const newRoute = (observe?: Observer): Route => ({
  refusal: undefined,
  report: emptyReport(),
  asks: new Map(),
  observe,
})

/** Applies `move` at the end of `path`, which leads down from `node`, and lets each ancestor react. */
export function along(
  route: Route,
  node: TreeNode,
  path: readonly TreeNode[],
  move: (node: TreeNode) => TreeNode,
): TreeNode {
  const old = path[0]
  if (!old) return move(node)
  const child = along(route, old, path.slice(1), move)
  const parent = child === old ? node : withChild(node, old, child)
  const ask = route.asks.get(child.id)
  if (!ask) return parent
  const wasFirst = firstReady(node) === old ? child : firstReady(node)
  return childrenChanged(route, place(route, parent, child, ask, wasFirst), wasFirst)
}

/** Sends one event to one node. Returns the same object when nothing changed. */
export function send(route: Route, node: TreeNode, event: NodeEvent, payload: Payload = {}): TreeNode {
  route.observe?.(node.id, node.state, event)
  const { state, effects } = transitionNode(node.state, event)
  let next = state === node.state ? node : { ...node, state }
  for (const effect of effects) next = carryOut(route, next, effect, payload, node)
  return next
}

/** Gives the turn to a node that is ready for it. */
export function activate(route: Route, node: TreeNode): TreeNode {
  if (!hasTag(node, 'ready') || hasTag(node, 'hasTurn')) return node
  return send(route, node, { type: 'activate', children: childrenOf(node) })
}

export function add(route: Route, node: TreeNode, drafts: readonly Draft[], beforeId?: string): TreeNode {
  if (drafts.length === 0) return node
  const before = openChild(node, beforeId)
  const facts = { levels: levelsOf(drafts), misplaced: beforeId !== undefined && !before }
  const grown = send(route, node, { type: 'add', ...facts }, { drafts, before })
  return grown === node ? node : childrenChanged(route, grown, firstReady(node))
}

export function start(route: Route, node: TreeNode, text = ''): TreeNode {
  return send(route, node, { type: 'start', hasReason: isVisible(text) }, { text })
}

export function wait(route: Route, node: TreeNode, text: string): TreeNode {
  return send(route, node, isVisible(text) ? { type: 'wait' } : { type: 'endWait', children: childrenOf(node) }, {
    text,
  })
}

export function complete(route: Route, node: TreeNode, text: string, by: Author, checkMet: boolean): TreeNode {
  const facts = { children: childrenOf(node), hasResult: isVisible(text), checkMet: checkMet || !node.check }
  return send(route, node, { type: 'complete', by, ...facts }, { text, by })
}

/** Makes a node from a draft through its machine. That is reported only if it is refused: there is no work to fold. */
export function build(route: Route, id: string, level: Level, draft: Draft): TreeNode {
  const { children = [], waitsFor, closed } = draft
  let node = newNode(id, level, draft)
  if (children.length === 0 && !waitsFor && !closed) return node
  const builder = newRoute(route.observe)
  node = add(builder, node, children)
  if (waitsFor) node = wait(builder, node, waitsFor)
  if (closed) {
    const { as, ...outcome } = closed
    if (as === 'done') node = complete(builder, node, outcome.text, 'person', true)
    else node = send(builder, node, { type: 'drop' }, outcome)
    node = { ...node, outcome }
  }
  route.refusal ??= builder.refusal
  return node
}

function childrenChanged(route: Route, parent: TreeNode, wasFirst: TreeNode | undefined): TreeNode {
  return send(route, parent, { type: 'childrenChanged', children: childrenOf(parent) }, { wasFirst })
}

/** Puts a child where it asked to be. One that is to go first needs its parent to start too. */
function place(
  route: Route,
  node: TreeNode,
  child: TreeNode,
  { type, text, before }: Ask,
  wasFirst: TreeNode | undefined,
): TreeNode {
  const putFirst = (parent: TreeNode, first: TreeNode): TreeNode =>
    withMoved(parent, first, firstReady(parent) ?? first)
  if (type === 'goFirst') return putFirst(start(route, node, text), child)
  if (type === 'queueUp' && wasFirst && hasTag(wasFirst, 'hasTurn')) return putFirst(node, wasFirst)
  return before ? withMoved(node, child, before) : node
}

function interrupt(route: Route, parent: TreeNode, child: TreeNode | undefined): TreeNode {
  return child && hasTag(child, 'hasTurn')
    ? withChild(parent, child, send(route, child, { type: 'interrupt' }))
    : parent
}

function tellChildren(route: Route, node: TreeNode, tag: NodeTag, event: NodeEvent, payload?: Payload): TreeNode {
  const told = node.children.map((child) => (hasTag(child, tag) ? send(route, child, event, payload) : child))
  return withChildren(node, told)
}

function tell(route: Route, list: keyof Route['report'], node: TreeNode): TreeNode {
  route.report[list].push(node.id)
  return node
}

/** `was` is the node as the event found it. */
function carryOut(route: Route, node: TreeNode, effect: NodeEffect, payload: Payload, was: TreeNode): TreeNode {
  const { drafts, wording, text = '', by = 'model', before, wasFirst } = payload
  switch (effect.type) {
    case 'refuse':
      route.refusal ??= { reason: effect.params.reason, id: node.id }
      return node
    case 'revise': {
      const { title = node.title, detail = node.detail, check = node.check } = wording ?? {}
      return tell(route, 'replanned', { ...node, title, detail, check, plannedCheck: node.plannedCheck || check })
    }
    case 'recordWait':
      return { ...node, waitsFor: text }
    case 'forgetWait':
      return { ...node, waitsFor: '' }
    case 'recordOutcome':
      return { ...node, outcome: { text, by, check: hasTag(node, 'finished') ? checkOutcomeOf(node, by) : 'none' } }
    case 'keepOutcome': {
      const as = hasTag(was, 'finished') ? ('done' as const) : ('dropped' as const)
      const history = node.history.concat(node.outcome ? { ...node.outcome, as, reopenedFor: text } : [])
      return tell(route, 'reopened', { ...node, outcome: null, history })
    }
    case 'forgetOutcome':
      return tell(route, 'reopened', { ...node, outcome: null })
    case 'attachChildren': {
      const level = levelOf(node) === 'goal' ? 'task' : 'step'
      const added = numbered(drafts ?? [], node.children.length).map(([number, draft]) =>
        build(route, childId(node.id, number - 1), level, draft),
      )
      return tell(route, 'replanned', withAdded(node, added, before))
    }
    case 'passTurn': {
      const next = firstReady(node)
      if (!next || hasTag(next, 'hasTurn')) return node
      return withChild(interrupt(route, node, wasFirst), next, activate(route, next))
    }
    case 'interruptChild':
      return interrupt(route, node, firstReady(node))
    case 'dropChildren':
      return tellChildren(route, node, 'open', { type: 'parentDropped' }, { by })
    case 'reopenChildren':
      return tellChildren(route, node, 'droppedWithParent', { type: 'parentReopened' })
    case 'notifyParent':
    case 'takePlace':
    case 'goFirst':
    case 'queueUp':
      route.asks.set(node.id, { type: effect.type, text, before })
      return node
    case 'begin':
      return tell(route, 'begun', node)
    case 'loseTurn':
      return tell(route, 'interrupted', node)
    case 'fold':
      return tell(route, 'closed', node)
  }
}
