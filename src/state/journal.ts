/** The pure fold from log entries to the state of both machines. It reads no config, limit, clock or file. */

import {
  emptyTree,
  initialRun,
  runStatusOf,
  transitionRun,
  stepTree,
  type Observer,
  type RunEffect,
  type RunEvent,
  type RunState,
  type Tree,
  type TreeEvent,
  type TreeChange,
} from '../../machines/index.ts'
import { readCommandLine } from '../protocol/command-line.ts'
import { GATE_OPENING } from '../protocol/contract.ts'
import { refusalIn, textOf } from '../host/content.ts'
import type { Entry, EntryOf } from '../host/entry.ts'
import { meaningOfCall, meaningOfCommand, moveVerbOf, type Meaning, type MoveVerb } from '../protocol/moves.ts'

/** One of the plugin's calls or commands that has started and has no logged outcome yet. */
type Pending =
  | { readonly id: string; readonly verb: MoveVerb; readonly input: unknown }
  | { readonly id: string; readonly verb: 'command'; readonly input: string }

/** Plain JSON. Each field keeps its identity for as long as it does not change. */
export interface Journal {
  readonly tree: Tree
  readonly run: RunState
  readonly pending: readonly Pending[]
  /** The Code Mode program in which the gate last refused a call. Its own result does not end a run of refusals. */
  readonly refusedIn: string | null
  /** Whether a step has started and has no response yet. */
  readonly asking: boolean
  /** The run as it was before a presumed Stop, for as long as the very next entry could tell another ending. */
  readonly beforeStop: RunState | null
}

export const emptyJournal: Journal = {
  tree: emptyTree,
  run: initialRun,
  pending: [],
  refusedIn: null,
  asking: false,
  beforeStop: null,
}

/** The journal after one entry, and what happened on the way. */
export interface Advance {
  journal: Journal
  /** The move that changed the tree. */
  move?: { readonly event: TreeEvent; readonly change: TreeChange }
  /** The name of a logged call or command that could not be applied. */
  skipped?: string
  effects: readonly RunEffect[]
}

/** The name under which observers hear of the auto-continue machine. */
export const RUN_ACTOR = 'auto-continue'

class Fold implements Advance {
  journal: Journal
  move: Advance['move']
  skipped: Advance['skipped']
  effects: readonly RunEffect[] = []
  readonly #observe: Observer | undefined

  constructor(journal: Journal, observe: Observer | undefined) {
    this.journal = journal
    this.#observe = observe
  }

  set<Key extends keyof Journal>(key: Key, value: Journal[Key]): void {
    if (this.journal[key] !== value) this.journal = { ...this.journal, [key]: value }
  }

  tellRun(event: RunEvent): void {
    this.#observe?.(RUN_ACTOR, this.journal.run, event)
    const { state, effects } = transitionRun(this.journal.run, event)
    this.set('run', state)
    if (effects.length > 0) this.effects = [...this.effects, ...effects]
  }

  waiveGate(): void {
    this.set('tree', stepTree(this.journal.tree, { type: 'waiveGate' }, this.#observe).tree)
  }

  open(pending: Pending): void {
    this.set('pending', [...this.journal.pending.filter(({ id }) => id !== pending.id), pending])
  }

  close(id: string): Pending | undefined {
    const found = this.journal.pending.find((pending) => pending.id === id)
    if (found)
      this.set(
        'pending',
        this.journal.pending.filter((pending) => pending !== found),
      )
    return found
  }

  commit(name: string, { tree: event, run }: Meaning): void {
    if (run) this.tellRun(run)
    if (!event) return
    const change = event === 'unreadable' ? undefined : stepTree(this.journal.tree, event, this.#observe)
    if (event === 'unreadable' || !change || change.refusal) {
      this.skipped = name
      return this.waiveGate()
    }
    this.move = { event, change }
    this.set('tree', change.tree)
    this.tellRun({ type: 'treeMoved' })
  }
}

function takeResult(fold: Fold, { id, failed, content, program }: EntryOf<'result'>): void {
  const call = fold.close(id)
  if (failed && refusalIn(content).startsWith(GATE_OPENING)) {
    fold.set('refusedIn', program ?? null)
    return fold.tellRun({ type: 'gateRefused' })
  }
  if (id === fold.journal.refusedIn) fold.set('refusedIn', null)
  else if (!failed) fold.tellRun({ type: 'callPassed' })
  if (!failed && call && call.verb !== 'command')
    fold.commit(call.verb, meaningOfCall(call.verb, call.input, textOf(content)))
}

/**
 * A step that ends with no response ends its turn. When that is because Stop came before the provider's first
 * byte, DSH 0.1.0-rc.8 logs no ending at all; any other cause is logged next, and then replaces this one.
 */
function presumeStop(fold: Fold): void {
  fold.set('asking', false)
  fold.set('beforeStop', fold.journal.run)
  fold.tellRun({ type: 'stopPressed' })
  fold.tellRun({ type: 'turnEnded' })
}

function take(fold: Fold, entry: Entry): void {
  const { asking, beforeStop } = fold.journal
  fold.set('beforeStop', null)
  switch (entry.type) {
    case 'stepStarted':
      return fold.set('asking', true)
    case 'stepEnded':
      return asking ? presumeStop(fold) : undefined
    case 'turnStarted':
    case 'tokenLimitHit':
    case 'personTyped':
      return fold.tellRun({ type: entry.type })
    case 'turnEnded':
      if (beforeStop) fold.set('run', beforeStop)
      if (entry.how) fold.tellRun({ type: entry.how })
      return fold.tellRun({ type: 'turnEnded' })
    case 'response':
      fold.set('asking', false)
      if (entry.truncated) fold.tellRun({ type: 'tokenLimitHit' })
      return entry.calls.length > 0 ? fold.tellRun({ type: 'toolCalled' }) : undefined
    case 'message': {
      const { from } = entry
      if (from === 'person') {
        fold.waiveGate()
        fold.tellRun({ type: 'personHeard' })
      } else if (from !== 'other' && from.kind === 'round') {
        fold.tellRun({ type: 'roundStarted', round: from.round, cap: from.cap })
      }
      return
    }
    case 'call': {
      const verb = moveVerbOf(entry.call.name)
      return verb ? fold.open({ id: entry.call.id, verb, input: entry.call.input }) : void fold.close(entry.call.id)
    }
    case 'result':
      return takeResult(fold, entry)
    case 'command':
      return fold.open({ id: entry.id, verb: 'command', input: entry.input })
    case 'commandDone': {
      const command = fold.close(entry.id)
      if (command?.verb !== 'command' || !entry.ok) return
      const line = readCommandLine(command.input)
      return fold.commit(line.verb, meaningOfCommand(line, fold.journal.tree, entry.text))
    }
    case 'delegated': {
      // A subagent starts with no plan, and with none of its parent's pauses.
      const { busy } = runStatusOf(fold.journal.run)
      fold.journal = emptyJournal
      return busy ? fold.tellRun({ type: 'turnStarted' }) : undefined
    }
    default:
  }
}

/** Applies one entry. A logged move that the machines refuse is skipped and opens the gate; it does not throw. */
export function advance(journal: Journal, entry: Entry, observe?: Observer): Advance {
  const fold = new Fold(journal, observe)
  take(fold, entry)
  return fold
}
