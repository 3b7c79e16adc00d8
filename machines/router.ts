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

/** Routes one tree event, and collects what the machines report on the way. */
export class Router {
  refusal: Refusal | undefined
  readonly report = emptyReport()
  readonly #asks = new Map<string, Ask>()
  readonly #observe: Observer | undefined

  constructor(observe?: Observer) {
    this.#observe = observe
  }

  /** Applies `move` at the end of `path`, which leads down from `node`, and lets each ancestor react. */
  along(node: TreeNode, path: readonly TreeNode[], move: (node: TreeNode) => TreeNode): TreeNode {
    const [old, ...rest] = path
    if (!old) return move(node)
    const child = this.along(old, rest, move)
    const parent = child === old ? node : withChild(node, old, child)
    const ask = this.#asks.get(child.id)
    if (!ask) return parent
    const wasFirst = firstReady(node) === old ? child : firstReady(node)
    return this.#childrenChanged(this.#place(parent, child, ask, wasFirst), wasFirst)
  }

  /** Sends one event to one node. Returns the same object when nothing changed. */
  send(node: TreeNode, event: NodeEvent, payload: Payload = {}): TreeNode {
    this.#observe?.(node.id, node.state, event)
    const { state, effects } = transitionNode(node.state, event)
    let next = state === node.state ? node : { ...node, state }
    for (const effect of effects) next = this.#carryOut(next, effect, payload, node)
    return next
  }

  /** Gives the turn to a node that is ready for it. */
  activate(node: TreeNode): TreeNode {
    if (!hasTag(node, 'ready') || hasTag(node, 'hasTurn')) return node
    return this.send(node, { type: 'activate', children: childrenOf(node) })
  }

  add(node: TreeNode, drafts: readonly Draft[], beforeId?: string): TreeNode {
    if (drafts.length === 0) return node
    const before = openChild(node, beforeId)
    const facts = { levels: levelsOf(drafts), misplaced: beforeId !== undefined && !before }
    const grown = this.send(node, { type: 'add', ...facts }, { drafts, before })
    return grown === node ? node : this.#childrenChanged(grown, firstReady(node))
  }

  start(node: TreeNode, text = ''): TreeNode {
    return this.send(node, { type: 'start', hasReason: isVisible(text) }, { text })
  }

  wait(node: TreeNode, text: string): TreeNode {
    return this.send(node, isVisible(text) ? { type: 'wait' } : { type: 'endWait', children: childrenOf(node) }, {
      text,
    })
  }

  complete(node: TreeNode, text: string, by: Author, checkMet: boolean): TreeNode {
    const facts = { children: childrenOf(node), hasResult: isVisible(text), checkMet: checkMet || !node.check }
    return this.send(node, { type: 'complete', by, ...facts }, { text, by })
  }

  /** Makes a node from a draft through its machine. That is reported only if it is refused: there is no work to fold. */
  build(id: string, level: Level, draft: Draft): TreeNode {
    const { children = [], waitsFor, closed } = draft
    let node = newNode(id, level, draft)
    if (children.length === 0 && !waitsFor && !closed) return node
    const builder = new Router(this.#observe)
    node = builder.add(node, children)
    if (waitsFor) node = builder.wait(node, waitsFor)
    if (closed) {
      const { as, ...outcome } = closed
      if (as === 'done') node = builder.complete(node, outcome.text, 'person', true)
      else node = builder.send(node, { type: 'drop' }, outcome)
      node = { ...node, outcome }
    }
    this.refusal ??= builder.refusal
    return node
  }

  #childrenChanged(parent: TreeNode, wasFirst: TreeNode | undefined): TreeNode {
    return this.send(parent, { type: 'childrenChanged', children: childrenOf(parent) }, { wasFirst })
  }

  /** Puts a child where it asked to be. One that is to go first needs its parent to start too. */
  #place(node: TreeNode, child: TreeNode, { type, text, before }: Ask, wasFirst: TreeNode | undefined): TreeNode {
    const putFirst = (parent: TreeNode, first: TreeNode): TreeNode =>
      withMoved(parent, first, firstReady(parent) ?? first)
    if (type === 'goFirst') return putFirst(this.start(node, text), child)
    if (type === 'queueUp' && wasFirst && hasTag(wasFirst, 'hasTurn')) return putFirst(node, wasFirst)
    return before ? withMoved(node, child, before) : node
  }

  #interrupt(parent: TreeNode, child: TreeNode | undefined): TreeNode {
    return child && hasTag(child, 'hasTurn')
      ? withChild(parent, child, this.send(child, { type: 'interrupt' }))
      : parent
  }

  #tellChildren(node: TreeNode, tag: NodeTag, event: NodeEvent, payload?: Payload): TreeNode {
    const told = node.children.map((child) => (hasTag(child, tag) ? this.send(child, event, payload) : child))
    return withChildren(node, told)
  }

  #tell(list: keyof Router['report'], node: TreeNode): TreeNode {
    this.report[list].push(node.id)
    return node
  }

  /** `was` is the node as the event found it. */
  #carryOut(node: TreeNode, effect: NodeEffect, payload: Payload, was: TreeNode): TreeNode {
    const { drafts, wording, text = '', by = 'model', before, wasFirst } = payload
    switch (effect.type) {
      case 'refuse':
        this.refusal ??= { reason: effect.params.reason, id: node.id }
        return node
      case 'revise': {
        const { title = node.title, detail = node.detail, check = node.check } = wording ?? {}
        return this.#tell('replanned', { ...node, title, detail, check, plannedCheck: node.plannedCheck || check })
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
        return this.#tell('reopened', { ...node, outcome: null, history })
      }
      case 'forgetOutcome':
        return this.#tell('reopened', { ...node, outcome: null })
      case 'attachChildren': {
        const level = levelOf(node) === 'goal' ? 'task' : 'step'
        const added = numbered(drafts ?? [], node.children.length).map(([number, draft]) =>
          this.build(childId(node.id, number - 1), level, draft),
        )
        return this.#tell('replanned', withAdded(node, added, before))
      }
      case 'passTurn': {
        const next = firstReady(node)
        if (!next || hasTag(next, 'hasTurn')) return node
        return withChild(this.#interrupt(node, wasFirst), next, this.activate(next))
      }
      case 'interruptChild':
        return this.#interrupt(node, firstReady(node))
      case 'dropChildren':
        return this.#tellChildren(node, 'open', { type: 'parentDropped' }, { by })
      case 'reopenChildren':
        return this.#tellChildren(node, 'droppedWithParent', { type: 'parentReopened' })
      case 'notifyParent':
      case 'takePlace':
      case 'goFirst':
      case 'queueUp':
        this.#asks.set(node.id, { type: effect.type, text, before })
        return node
      case 'begin':
        return this.#tell('begun', node)
      case 'loseTurn':
        return this.#tell('interrupted', node)
      case 'fold':
        return this.#tell('closed', node)
    }
  }
}
