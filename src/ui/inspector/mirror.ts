/** Follows one session for the viewer. It only reads: states come from the journal, and events from its observer. */

import { matchesState } from 'xstate'
import {
  findNode,
  gatedNode,
  goalsOf,
  transitionNode,
  phaseOf,
  transitionRun,
  type NodeEvent,
  type NodeState,
  type Observer,
  type RunEvent,
  type RunState,
  type StoredState,
  type Tree,
  type TreeNode,
} from '../../../machines/index.ts'
import type { Entry } from '../../host/entry.ts'
import { advance, emptyJournal, RUN_ACTOR, type Journal } from '../../state/journal.ts'
import { KEPT_TRANSITIONS, type NodeReport, type SessionReport, type TransitionReport } from './protocol.ts'

const CHECKPOINT = { open: { executing: 'checkpoint' } } satisfies NodeState['value']

type Heard = Omit<TransitionReport, 'to' | 'actions'>

/** How a state is shown. */
type Shown = (state: StoredState) => StoredState

/** Replay reads no config, so a checkpoint is `gated` or `waived` also with the gate off. Neither means anything then. */
const withoutGate: Shown = (state) => (matchesState(CHECKPOINT, state.value) ? { ...state, value: CHECKPOINT } : state)

function outcomeOf(heard: Heard, shown: Shown): TransitionReport {
  const { actor, from, event } = heard
  const { state, effects } =
    actor === RUN_ACTOR
      ? transitionRun(from as RunState, event as RunEvent)
      : transitionNode(from as NodeState, event as NodeEvent)
  return { ...heard, from: shown(from), to: shown(state), actions: effects.map(({ type }) => type) }
}

/** A move copies one path of the tree, so a branch that is the same object is not entered. */
function* changedNodes(
  shown: Shown,
  nodes: readonly TreeNode[],
  before: readonly TreeNode[] = [],
): Generator<NodeReport> {
  const olds = new Map(before.map((node) => [node.id, node]))
  for (const [place, node] of nodes.entries()) {
    const { id, state, history, children } = node
    const old = olds.get(id)
    if (state !== old?.state || history !== old.history || old !== before[place])
      yield { id, phase: phaseOf(node), state: shown(state), place, reopened: history.length > 0 }
    if (node !== old) yield* changedNodes(shown, children, old?.children)
  }
}

export class Mirror {
  readonly name: Pick<SessionReport, 'session' | 'subagent'>
  readonly #source: { readonly journal: Journal }
  readonly #shown: Shown
  #reported: Journal
  #heard: Heard[] = []
  #transitions: TransitionReport[] = []
  #seq = 0

  constructor(name: Mirror['name'], source: { readonly journal: Journal }, hasGate: boolean) {
    this.name = name
    this.#source = source
    this.#shown = hasGate ? (state) => state : withoutGate
    this.#reported = source.journal
  }

  /** Hears what happened before the viewer met the session, by replaying its log on a journal of its own. */
  catchUp(past: Iterable<{ readonly entry: Entry; readonly at: number }>): void {
    let journal = emptyJournal
    for (const { entry, at } of past) {
      const { tree } = journal
      journal = advance(journal, entry, (actor, from, event) => this.#hear({ at, actor, from, event }, tree)).journal
    }
    this.takeChange()
  }

  /** This alone runs inside the session's own work, so it does no more than take a note. */
  readonly observe: Observer = (actor, from, event) =>
    this.#hear({ at: Date.now(), actor, from, event }, this.#source.journal.tree)

  #hear(heard: Omit<Heard, 'seq'>, tree: Tree): void {
    if (this.#heard.length === 2 * KEPT_TRANSITIONS) this.#heard = this.#heard.slice(KEPT_TRANSITIONS)
    const gated = heard.event.type === 'gateRefused' ? gatedNode(tree)?.id : undefined
    this.#heard.push({ ...heard, seq: ++this.#seq, gated })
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
      .map((heard) => outcomeOf(heard, this.#shown))
    this.#transitions = [...this.#transitions, ...transitions].slice(-KEPT_TRANSITIONS)
    const nodes = tree === before.tree ? [] : [...changedNodes(this.#shown, goalsOf(tree), goalsOf(before.tree))]
    return { ...this.name, run, nodes, transitions }
  }

  /** The whole session, as of the last `takeChange`. */
  whole(): SessionReport {
    const { tree, run } = this.#reported
    return { ...this.name, run, nodes: [...changedNodes(this.#shown, goalsOf(tree))], transitions: this.#transitions }
  }
}
