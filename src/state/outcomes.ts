/** Runs the outcome machine for each node that has closed, until nothing more is due for it. */

import {
  currentNode,
  initialOutcome,
  isWithin,
  outcomeSnapshot,
  transitionOutcome,
  type OutcomeEvent,
  type OutcomeState,
  type Tree,
} from '../../machines/index.ts'
import type { EntryOf } from '../host/entry.ts'
import { spellsOut } from '../host/mentions.ts'
import type { Move } from './journal.ts'
import type { Transcript } from './transcript.ts'
import type { Call } from './units.ts'

/** Where things stood when a request started. */
interface Moment {
  /** The number of the latest response. */
  readonly lastResponse: number
  /** The id of the current node, if there was one. */
  readonly current: string | undefined
}

/** The nodes that closed between two requests, which share one summary, and the moment of the second request. */
export interface DueFold extends Moment {
  readonly ids: readonly string[]
}

interface Tracked {
  state: OutcomeState
  /** Set once a request has started since the node closed. */
  moment: Moment | undefined
}

type Tag = Parameters<ReturnType<typeof outcomeSnapshot>['hasTag']>[0]

const has = ({ state }: Tracked, tag: Tag): boolean => outcomeSnapshot(state).hasTag(tag)

const momentOf = (tree: Tree, transcript: Transcript): Moment => ({
  lastResponse: transcript.responses,
  current: currentNode(tree)?.id,
})

/** Whether the model wrote an outcome itself. The person may have, or a program may have computed it. */
const isSpelledOut = ({ event }: Move, call: Call | undefined): boolean =>
  call !== undefined && (!call.program || event.type !== 'done' || spellsOut(call.program, event.result))

export class Outcomes {
  readonly #tracked = new Map<string, Tracked>()
  #withTools = false

  /** The closed nodes whose outcome has this tag, in the order of their closing. */
  tagged(tag: Tag): string[] {
    return [...this.#tracked].flatMap(([id, tracked]) => (has(tracked, tag) ? id : []))
  }

  /** The folds that are due, oldest first. A restart finds the same ones. */
  dueFolds(tree: Tree, transcript: Transcript): DueFold[] {
    const byMoment = Map.groupBy(this.tagged('foldDue'), (id) => this.#tracked.get(id)?.moment)
    return [...byMoment].map(([moment, ids]) => ({ ids, ...(moment ?? momentOf(tree, transcript)) }))
  }

  takeHeader({ withOwnTools }: EntryOf<'header'>): void {
    this.#withTools = withOwnTools
  }

  startRequest(tree: Tree, transcript: Transcript): void {
    if (this.#tracked.size === 0) return
    const moment = momentOf(tree, transcript)
    for (const tracked of this.#tracked.values()) tracked.moment ??= moment
    this.#send({ type: 'requestStarted' })
  }

  endRequest(answered: boolean): void {
    if (this.#tracked.size > 0) this.#send({ type: 'requestEnded', answered, withTools: this.#withTools })
  }

  /** Takes a message that `transcript` has taken already. */
  takeMessage({ from }: EntryOf<'message' | 'replace'>, transcript: Transcript): void {
    if (typeof from === 'object' && from.kind === 'summary') this.#send({ type: 'summaryWritten' }, under(from.nodes))
    else this.#send({ type: 'compacted' }, under(transcript.justCompacted.flatMap((unit) => unit.shows)))
  }

  takeMove(move: Move, call: Call | undefined): void {
    for (const id of move.change.reopened) this.#tracked.delete(id)
    const closed = move.change.closed.at(-1)
    if (!closed) return
    this.#tracked.set(closed, { state: initialOutcome, moment: undefined })
    if (isSpelledOut(move, call)) this.#send({ type: 'spelledOut' }, (id) => id === closed)
  }

  #send(event: OutcomeEvent, to: (id: string) => boolean = () => true): void {
    this.#tracked.forEach((tracked, id) => {
      if (to(id)) tracked.state = transitionOutcome(tracked.state, event).state
      if (!has(tracked, 'unread') && !has(tracked, 'foldDue')) this.#tracked.delete(id)
    })
  }
}

const under =
  (roots: readonly string[]) =>
  (id: string): boolean =>
    roots.some((root) => isWithin(id, root))
