/** Follows one session for the viewer. It only reads: states come from the journal, and events from its observer. */

import {
  findAmong,
  findNode,
  goalsOf,
  transitionNode,
  phaseOf,
  transitionRun,
  type NodeEvent,
  type NodeState,
  type Observer,
  type RunEvent,
  type RunState,
  type TreeNode,
} from '../../../machines/index.ts'
import { RUN_ACTOR, type Journal } from '../../state/journal.ts'
import { KEPT_TRANSITIONS, type NodeReport, type SessionReport, type TransitionReport } from './protocol.ts'

type Heard = Omit<TransitionReport, 'to' | 'actions'>

function outcomeOf(heard: Heard): TransitionReport {
  const { actor, from, event } = heard
  const { state, effects } =
    actor === RUN_ACTOR
      ? transitionRun(from as RunState, event as RunEvent)
      : transitionNode(from as NodeState, event as NodeEvent)
  return { ...heard, to: state, actions: effects.map(({ type }) => type) }
}

/** A move copies one path of the tree, so a branch that is the same object is not entered. */
function* changedNodes(nodes: readonly TreeNode[], before: readonly TreeNode[] = []): Generator<NodeReport> {
  for (const [index, node] of nodes.entries()) {
    const old = findAmong(before, node.id, index)
    if (node === old) continue
    if (node.state !== old?.state) yield { id: node.id, phase: phaseOf(node), state: node.state }
    yield* changedNodes(node.children, old?.children)
  }
}

export class Mirror {
  readonly name: Pick<SessionReport, 'session' | 'subagent'>
  readonly #source: { readonly journal: Journal }
  #reported: Journal
  #heard: Heard[] = []
  #transitions: TransitionReport[] = []
  #seq = 0

  constructor(name: Mirror['name'], source: { readonly journal: Journal }) {
    this.name = name
    this.#source = source
    this.#reported = source.journal
  }

  /** This alone runs inside the session's own work, so it does no more than take a note. */
  readonly observe: Observer = (actor, from, event) => {
    if (this.#heard.length === 2 * KEPT_TRANSITIONS) this.#heard = this.#heard.slice(KEPT_TRANSITIONS)
    this.#heard.push({ seq: ++this.#seq, at: Date.now(), actor, event, from })
  }

  /** Whether the plan is gone, as it is when a session turns out to be a subagent's. No change can report that. */
  get isOutdated(): boolean {
    return this.#source.journal.tree.size < this.#reported.tree.size
  }

  /** What has happened since the last call, if anything. */
  takeChange(): SessionReport | undefined {
    const [before, { tree, run }] = [this.#reported, (this.#reported = this.#source.journal)]
    if (this.#heard.length === 0 && tree === before.tree && run === before.run) return undefined
    // A logged move that the machines refuse may have told nodes that never came to be.
    const transitions = this.#heard
      .splice(0)
      .filter(({ actor }) => actor === RUN_ACTOR || findNode(tree, actor))
      .slice(-KEPT_TRANSITIONS)
      .map(outcomeOf)
    this.#transitions = [...this.#transitions, ...transitions].slice(-KEPT_TRANSITIONS)
    const nodes = tree === before.tree ? [] : [...changedNodes(goalsOf(tree), goalsOf(before.tree))]
    return { ...this.name, run, nodes, transitions }
  }

  /** The whole session, as of the last `takeChange`. */
  whole(): SessionReport {
    const { tree, run } = this.#reported
    return { ...this.name, run, nodes: [...changedNodes(goalsOf(tree))], transitions: this.#transitions }
  }
}
