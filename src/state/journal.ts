/** The pure fold from log entries to the tree, the run and the notes. It reads no config, limit, clock or file. */

import {
  authorOf,
  currentNode,
  emptyTree,
  initialRun,
  nextGoalId,
  openGoalOf,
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
import { endingAt, watchAfter, type StopWatch } from '../host/unlogged-stop.ts'
import { meaningOfCall, meaningOfCommand, moveVerbOf, type Meaning, type MoveVerb } from '../protocol/moves.ts'
import { carried, emptyNotebook, withNote, type Notebook } from '../protocol/notebook.ts'
import { readNotebook, RECORDS } from '../protocol/records.ts'

/** One of the plugin's calls or commands that has started and has no logged outcome yet. */
type Pending = { readonly id: string; readonly record?: string } & (
  | { readonly verb: MoveVerb; readonly input: unknown }
  | { readonly verb: 'command'; readonly input: string }
)

/** Plain JSON. Each field keeps its identity for as long as it does not change. */
export interface Journal {
  readonly tree: Tree
  readonly run: RunState
  readonly notebook: Notebook
  readonly pending: readonly Pending[]
  /** The id of the node that the calls of the response in hand count for. A move by the person does not change it. */
  readonly workingOn: string
  readonly stopWatch: StopWatch<RunState>
}

/** The id of the node that new work belongs to. While all waits that is the goal, and outside any goal the one to come. */
export const ownerIn = (tree: Tree): string => (currentNode(tree) ?? openGoalOf(tree))?.id ?? nextGoalId(tree)

export const emptyJournal: Journal = {
  tree: emptyTree,
  run: initialRun,
  notebook: emptyNotebook,
  pending: [],
  workingOn: ownerIn(emptyTree),
  stopWatch: 'idle',
}

/** An event that the tree accepted, and what it did. */
export interface Move {
  readonly event: TreeEvent
  readonly change: TreeChange
  readonly plan?: Meaning['plan']
}

/** The journal after one entry, and what happened on the way. */
export interface Advance {
  journal: Journal
  move?: Move
  /** The name of a logged call or command that could not be applied. */
  skipped?: string
  effects: readonly RunEffect[]
}

/** The name under which observers hear of the auto-continue machine. */
export const RUN_ACTOR = 'auto-continue'

const NO_EFFECTS: readonly RunEffect[] = []

/** An `Advance` in the making. It starts with a journal's fields, so that one entry makes at most one new journal. */
type Reader = { -readonly [Field in keyof Journal]: Journal[Field] } & Omit<Advance, 'journal'> & {
    readonly observe: Observer | undefined
  }

function readerOf({ tree, run, notebook, pending, workingOn, stopWatch }: Journal, observe?: Observer): Reader {
  return {
    tree,
    run,
    notebook,
    pending,
    workingOn,
    stopWatch,
    move: undefined,
    skipped: undefined,
    effects: NO_EFFECTS,
    observe,
  }
}

function tellRun(reader: Reader, event: RunEvent): void {
  reader.observe?.(RUN_ACTOR, reader.run, event)
  const { state, effects } = transitionRun(reader.run, event)
  reader.run = state
  if (effects.length > 0) reader.effects = [...reader.effects, ...effects]
}

function waiveGate(reader: Reader): void {
  reader.tree = stepTree(reader.tree, { type: 'waiveGate' }, reader.observe).tree
}

function open(reader: Reader, pending: Pending): void {
  close(reader, pending.id)
  reader.pending = reader.pending.toSpliced(reader.pending.length, 0, pending)
}

function close(reader: Reader, id: string): Pending | undefined {
  const at = reader.pending.findIndex((pending) => pending.id === id)
  if (at < 0) return undefined
  const found = reader.pending[at]
  reader.pending = reader.pending.toSpliced(at, 1)
  return found
}

function commit(reader: Reader, name: string, { tree: event, run, note, plan }: Meaning): void {
  if (run) tellRun(reader, run)
  if (note) reader.notebook = withNote(reader.notebook, note)
  if (!event) return
  const change = event === 'unreadable' ? undefined : stepTree(reader.tree, event, reader.observe)
  if (event === 'unreadable' || !change || change.refusal) {
    reader.skipped = name
    return waiveGate(reader)
  }
  reader.move = { event, change, plan }
  const before = reader.tree
  reader.tree = change.tree
  if (plan) reader.notebook = carried(plan.notes).reduce(withNote, reader.notebook)
  tellRun(reader, { type: 'treeMoved' })
  const goal = authorOf(event) === 'person' ? openGoalOf(reader.tree) : undefined
  if (goal && goal.id !== openGoalOf(before)?.id) tellRun(reader, { type: 'personOpenedGoal' })
}

function takeResult(reader: Reader, { id, failed, content }: EntryOf<'result'>): void {
  const call = close(reader, id)
  if (failed) return refusalIn(content).startsWith(GATE_OPENING) ? tellRun(reader, { type: 'gateRefused' }) : undefined
  tellRun(reader, { type: 'callPassed' })
  if (!call || call.verb === 'command') return
  const owner = ownerIn(reader.tree)
  commit(reader, call.verb, meaningOfCall(call.verb, call.input, textOf(content), call.record))
  const next = ownerIn(reader.tree)
  if (next !== owner) reader.workingOn = next
}

function takeEnding(reader: Reader, entry: Entry): void {
  const { stopWatch, run } = reader
  reader.stopWatch = watchAfter(stopWatch, entry, run)
  const ending = endingAt(stopWatch, entry, run)
  if (!ending) return
  reader.run = ending.from
  if (ending.how) tellRun(reader, { type: ending.how })
  tellRun(reader, { type: 'turnEnded' })
}

function take(reader: Reader, entry: Entry): void {
  takeEnding(reader, entry)
  switch (entry.type) {
    case 'stepStarted':
      reader.workingOn = ownerIn(reader.tree)
      return
    case 'turnStarted':
    case 'tokenLimitHit':
    case 'personTyped':
      return tellRun(reader, { type: entry.type })
    case 'response':
      if (entry.truncated) tellRun(reader, { type: 'tokenLimitHit' })
      return tellRun(reader, { type: entry.calls.length > 0 ? 'toolCalled' : 'answered' })
    case 'message': {
      const { from } = entry
      if (from === 'person') {
        waiveGate(reader)
        tellRun(reader, { type: 'personHeard' })
      } else if (from !== 'other' && from.kind === 'round') {
        tellRun(reader, { type: 'roundStarted', round: from.round, cap: from.cap })
      }
      return
    }
    case 'call': {
      const verb = moveVerbOf(entry.call.name)
      return verb
        ? open(reader, { id: entry.call.id, verb, input: entry.call.input })
        : void close(reader, entry.call.id)
    }
    case 'result':
      return takeResult(reader, entry)
    case 'command':
      return open(reader, { id: entry.id, verb: 'command', input: entry.input })
    case 'record': {
      if (entry.id === RECORDS.notes) return void (reader.notebook = readNotebook(entry.text) ?? reader.notebook)
      const pending = close(reader, entry.id)
      return pending && open(reader, { ...pending, record: entry.text })
    }
    case 'commandDone': {
      const command = close(reader, entry.id)
      if (command?.verb !== 'command' || !entry.ok) return
      const line = readCommandLine(command.input)
      return commit(reader, line.verb, meaningOfCommand(line, reader.tree, entry.text, command.record))
    }
    case 'delegated': {
      // A subagent starts with no plan, and with none of its parent's pauses. It keeps the notes.
      const { busy } = runStatusOf(reader.run)
      Object.assign(reader, emptyJournal, { notebook: reader.notebook })
      return busy ? tellRun(reader, { type: 'turnStarted' }) : undefined
    }
    default:
  }
}

/** Applies one entry. A logged move that the machines refuse is skipped and opens the gate; it does not throw. */
export function advance(journal: Journal, entry: Entry, observe?: Observer): Advance {
  const reader = readerOf(journal, observe)
  take(reader, entry)
  const { tree, run, notebook, pending, workingOn, stopWatch, move, skipped, effects } = reader
  const isSame =
    tree === journal.tree &&
    run === journal.run &&
    notebook === journal.notebook &&
    pending === journal.pending &&
    workingOn === journal.workingOn &&
    stopWatch === journal.stopWatch
  return { journal: isSame ? journal : { tree, run, notebook, pending, workingOn, stopWatch }, move, skipped, effects }
}
