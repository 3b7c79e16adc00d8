/** Delivers events to nodes and carries out the actions that their machine names. It decides nothing itself. */

import { childId } from './ids.ts'
import type { Author, Children, Level, NodeEffect, NodeEvent, NodeState } from './node.ts'
import type { Observer } from './memoise.ts'
import { isVisible, levelsOf, type Draft, type Refusal } from './tree-event.ts'
import { checkOutcomeOf, hasTag, levelOf, transitionNode, type TreeNode, type Wording } from './tree.ts'

/** The text that travels beside a machine event. */
export interface Payload {
  readonly drafts?: readonly Draft[]
  readonly wording?: Partial<Wording>
  readonly text?: string
  readonly by?: Author
}

const PENDING: Record<Level, NodeState> = {
  goal: { value: 'pending', context: { level: 'goal' } },
  task: { value: 'pending', context: { level: 'task' } },
  step: { value: 'pending', context: { level: 'step' } },
}

const childrenOf = ({ children, cursor }: TreeNode): Children =>
  children.length === 0 ? 'none' : cursor < children.length ? 'open' : 'closed'

/** `Array.with` takes a slow path for arrays that `map` has made, and replay comes here for every move. */
function withChild(node: TreeNode, position: number, child: TreeNode): TreeNode {
  const children = node.children.slice()
  children[position] = child
  return withChildren(node, children)
}

function withChildren(node: TreeNode, children: readonly TreeNode[]): TreeNode {
  let { cursor } = node
  for (let child = children[cursor]; child && !hasTag(child, 'open'); child = children[cursor]) cursor += 1
  return { ...node, children, cursor }
}

/** Routes one tree event, and collects what the machines report on the way. */
export class Router {
  refusal: Refusal | undefined
  readonly begun: string[] = []
  readonly closed: string[] = []
  readonly #notifying = new Set<string>()
  readonly #observe: Observer | undefined

  constructor(observe?: Observer) {
    this.#observe = observe
  }

  /** Applies `move` at the end of `path`, which leads down from `node`, and lets each ancestor react. */
  along(node: TreeNode, path: readonly TreeNode[], move: (node: TreeNode) => TreeNode): TreeNode {
    const [child, ...rest] = path
    if (!child) return move(node)
    const moved = this.along(child, rest, move)
    if (moved === child) return node
    const parent = withChild(node, node.children.indexOf(child), moved)
    return this.#notifying.has(child.id) ? this.#childClosed(parent) : parent
  }

  /** Sends one event to one node. Returns the same object when nothing changed. */
  send(node: TreeNode, event: NodeEvent, payload: Payload = {}): TreeNode {
    this.#observe?.(node.id, node.state, event)
    const { state, effects } = transitionNode(node.state, event)
    const moved = state === node.state ? node : { ...node, state }
    return effects.reduce((next, effect) => this.#carryOut(next, effect, payload), moved)
  }

  activate(node: TreeNode): TreeNode {
    return this.send(node, { type: 'activate', children: childrenOf(node) })
  }

  /** Children that arrive closed are news to their parent, as if they had closed under it. */
  add(node: TreeNode, drafts: readonly Draft[]): TreeNode {
    if (drafts.length === 0) return node
    const grown = this.send(node, { type: 'add', levels: levelsOf(drafts) }, { drafts })
    return childrenOf(grown) === 'closed' ? this.#childClosed(grown) : grown
  }

  complete(node: TreeNode, text: string, by: Author, checkMet: boolean): TreeNode {
    const facts = { children: childrenOf(node), hasResult: isVisible(text), checkMet: checkMet || !node.check }
    return this.send(node, { type: 'complete', by, ...facts }, { text, by })
  }

  drop(node: TreeNode, text: string, by: Author): TreeNode {
    return this.send(node, { type: 'drop' }, { text, by })
  }

  /** Makes a node from a draft. One that arrives closed closes through its machine, and has no work to fold. */
  build(id: string, level: Level, draft: Draft): TreeNode {
    const state = PENDING[level]
    const { title, detail = '', check = '', children = [], closed } = draft
    const plannedCheck = draft.plannedCheck || check
    const empty = { id, title, detail, check, plannedCheck, state, children: [], cursor: 0, outcome: null }
    const node = this.add(empty, children)
    if (!closed) return node
    const { as, ...outcome } = closed
    const known = this.closed.length
    const ended =
      as === 'done' ? this.complete(node, outcome.text, 'person', true) : this.drop(node, outcome.text, outcome.by)
    this.closed.length = known
    return { ...ended, outcome }
  }

  #childClosed(parent: TreeNode): TreeNode {
    return this.send(parent, { type: 'childClosed', children: childrenOf(parent) })
  }

  #carryOut(node: TreeNode, effect: NodeEffect, payload: Payload): TreeNode {
    const { drafts = [], wording, text = '', by = 'model' } = payload
    switch (effect.type) {
      case 'refuse':
        this.refusal ??= { reason: effect.params.reason, id: node.id }
        return node
      case 'attachChildren': {
        const level = levelOf(node) === 'goal' ? 'task' : 'step'
        const added = drafts.map((draft, index) =>
          this.build(childId(node.id, node.children.length + index), level, draft),
        )
        return withChildren(node, [...node.children, ...added])
      }
      case 'revise': {
        const { title = node.title, detail = node.detail, check = node.check } = wording ?? {}
        return { ...node, title, detail, check, plannedCheck: node.plannedCheck || check }
      }
      case 'startNextChild': {
        const child = node.children[node.cursor]
        return child ? withChild(node, node.cursor, this.activate(child)) : node
      }
      case 'dropChildren':
        return withChildren(
          node,
          node.children.map((child) => (hasTag(child, 'open') ? this.drop(child, '', by) : child)),
        )
      case 'recordOutcome':
        return { ...node, outcome: { text, by, check: hasTag(node, 'finished') ? checkOutcomeOf(node, by) : 'none' } }
      case 'begin':
        this.begun.push(node.id)
        return node
      case 'fold':
        this.closed.push(node.id)
        return node
      case 'notifyParent':
        this.#notifying.add(node.id)
        return node
    }
  }
}
