/** An index of the session's messages: whose work each is, and which are in view. It points into the log and copies no text. */

import { isWithin, lineageOf, openGoalOf, walk, type Tree, type TreeEvent } from '../../machines/index.ts'
import type { Content, Entry, EntryOf, FileUse, Label, Placed, ToolCall } from '../host/entry.ts'
import { ownerIn, type Advance } from './journal.ts'

export interface Call extends ToolCall {
  /** Counts the session's calls from 1. It is the number in a recall ref, and no migration changes it. */
  readonly number: number
  readonly group: Group
  /** Known once the call has started. */
  files: readonly FileUse[]
  outcome: { readonly failed: boolean; readonly content: Content } | undefined
}

interface UnitBase {
  /** The node that the unit belongs to. Outside any goal, that is the goal to come. */
  owner: string
  /** How many responses the session had once the unit was there. */
  readonly position: number
  /** Closed nodes whose outcome is in view here, and nowhere later. */
  shows: readonly string[]
  /** The moves with which the unit shaped the plan. */
  plans: readonly TreeEvent[]
}

/** One response with its tool results. It is folded whole or not at all. */
export interface Group extends UnitBase {
  readonly kind: 'group'
  readonly said: Content
  readonly calls: Call[]
  /** How many messages the whole group has. */
  readonly size: number
  /** Whether all or part of it has left the context. */
  hidden: boolean
}

/** One of the plugin's own messages. */
export interface NoteUnit extends UnitBase {
  readonly kind: 'note'
  readonly label: Label
  /** The first and last call that a digest or stub stands for. */
  readonly span: readonly [first: number, last: number] | undefined
}

export type Unit = Group | NoteUnit

/** A message in view. One with no unit is not the model's work or the plugin's, and is never touched. */
export interface Slot {
  readonly message: Placed
  readonly unit?: Unit | undefined
  /** How many responses the session had when the message was logged. */
  readonly loggedAt: number
}

export const isOutline = (label: Label): boolean => label.kind === 'notice' && label.topic === 'outline'

/** Whether a unit shows the open goal's outline, or a part of it. */
export function outlinesOpenGoal(unit: Unit, tree: Tree): boolean {
  const outlines = unit.kind === 'group' ? unit.plans.length > 0 : isOutline(unit.label)
  const goal = outlines ? openGoalOf(tree) : undefined
  return goal !== undefined && isWithin(unit.owner, goal.id)
}

/** The first and last call in some units. */
export function spanOf(units: readonly Unit[]): NoteUnit['span'] {
  const ends = units.flatMap((unit) =>
    unit.kind === 'note' ? (unit.span ?? []) : unit.calls.map((call) => call.number),
  )
  const [first, last] = [ends[0], ends.at(-1)]
  return first === undefined || last === undefined ? undefined : [first, last]
}

// Most units show and plan nothing, and a long session has a great many.
const NO_NODES: readonly string[] = []
const NO_PLANS: readonly TreeEvent[] = []
const NO_FILES: readonly FileUse[] = []
const NO_UNITS: readonly Unit[] = []

/** The owner of the work that a subagent inherited. It is no node's id. */
const INHERITED = 'of the parent agent'

export class Transcript {
  /** Every call of the session, in order. */
  readonly calls: Call[] = []
  /** The number of responses so far. */
  responses = 0
  /** The units that the latest entry took out of view, if it was the host's compaction. */
  justCompacted = NO_UNITS
  readonly #inView = new Map<number, Slot>()
  readonly #shownBy = new Map<string, Unit>()
  /** The latest response's calls that have no result yet, by id. A provider may give two calls one id. */
  readonly #unanswered = new Map<string, Call[]>()
  /** Closed nodes whose outcome host compaction took, or that were imported closed. */
  readonly #outOfView = new Set<string>()
  #latest: Group | undefined

  at(seq: number): Slot | undefined {
    return this.#inView.get(seq)
  }

  /** The call that a `call` entry starts or a `result` entry ends. */
  openCall(id: string): Call | undefined {
    return this.#unanswered.get(id)?.[0]
  }

  /** Whether a closed node's outcome is not in the context, although no fold has taken it. */
  isOutOfView(id: string): boolean {
    return lineageOf(id).some((each) => this.#outOfView.has(each))
  }

  /** Applies one entry, with what the journal made of it. Gives the call that the entry starts or ends. */
  take(entry: Entry, advanced: Advance): Call | undefined {
    this.justCompacted = NO_UNITS
    if (entry.type === 'call') return this.#takeCall(entry)
    if (entry.type === 'result') return this.#takeResult(entry, advanced)
    this.#takeOther(entry, advanced)
    return undefined
  }

  #takeCall({ call: started, files, program }: EntryOf<'call'>): Call | undefined {
    if (program && this.#latest) this.#addCall(this.#latest, started)
    const call = this.openCall(started.id)
    if (call) call.files = files
    return call
  }

  #takeOther(entry: Entry, { journal: { tree, workingOn }, move }: Advance): void {
    switch (entry.type) {
      case 'response':
        return this.#takeResponse(entry, workingOn)
      case 'message':
        if (typeof entry.from === 'object') this.#addNote(entry.message, entry.from, tree, [])
        else this.#place(entry.message)
        return
      case 'replace':
        return this.#takeReplace(entry, tree)
      case 'commandDone':
        if (move?.event.type !== 'create' || !tree.goal) return
        for (const { id, outcome } of walk(tree.goal)) if (outcome) this.#outOfView.add(id)
        return
      case 'delegated':
        return this.#disown()
      default:
    }
  }

  /** What a subagent inherits is never folded again. Its refs stay valid, since the inherited digests name them. */
  #disown(): void {
    for (const [seq, slot] of this.#inView) this.#inView.set(seq, { ...slot, unit: undefined })
    for (const { group } of this.calls) group.owner = INHERITED
    this.#shownBy.clear()
    this.#outOfView.clear()
  }

  #takeResponse({ message, calls }: EntryOf<'response'>, owner: string): void {
    this.responses += 1
    this.#latest = undefined
    if (this.#unanswered.size > 0) this.#unanswered.clear()
    // An answer, which is a response with no call, always stays.
    if (calls.length === 0) return this.#place(message)
    const group: Group = {
      kind: 'group',
      owner,
      position: this.responses,
      shows: NO_NODES,
      plans: NO_PLANS,
      said: message.content,
      calls: [],
      size: 1 + calls.length,
      hidden: false,
    }
    for (const call of calls) this.#addCall(group, call)
    this.#place(message, group)
    this.#latest = group
  }

  #addCall(group: Group, started: ToolCall): void {
    const { id, name, input } = started
    const number = this.calls.length + 1
    const call: Call = { id, name, input, number, group, files: NO_FILES, outcome: undefined }
    group.calls.push(call)
    this.calls.push(call)
    this.#unanswered.set(call.id, this.#unanswered.get(call.id)?.concat(call) ?? [call])
  }

  #takeResult(
    { id, failed, content, message }: EntryOf<'result'>,
    { journal: { tree }, move }: Advance,
  ): Call | undefined {
    const waiting = this.#unanswered.get(id)
    const call = waiting?.shift()
    if (waiting?.length === 0) this.#unanswered.delete(id)
    if (message) this.#place(message, call?.group)
    if (!call) return undefined
    const { group } = call
    call.outcome = { failed, content }
    if (!move) return call
    const { event } = move
    if (event.type === 'create' && tree.goal) group.owner = tree.goal.id
    if (event.type === 'done' || event.type === 'drop') this.#show(group, [event.id])
    else group.plans = [...group.plans, event]
    return call
  }

  #takeReplace({ message, hidden, from }: EntryOf<'replace'>, tree: Tree): void {
    const units = new Set<Unit>()
    for (const seq of hidden) {
      const unit = this.#inView.get(seq)?.unit
      if (unit) units.add(unit)
      if (unit?.kind === 'group') unit.hidden = true
      if (unit && from === 'other') for (const id of unit.shows) this.#outOfView.add(id)
      this.#inView.delete(seq)
    }
    if (from === 'other') this.justCompacted = [...units]
    if (typeof from === 'object') this.#addNote(message, from, tree, [...units])
    else this.#place(message, from === 'pruner' ? [...units][0] : undefined)
  }

  #addNote(message: Placed, label: Label, tree: Tree, replaced: readonly Unit[]): void {
    const note: NoteUnit = {
      kind: 'note',
      label,
      owner: ownerOfNote(label, tree),
      position: replaced.at(-1)?.position ?? this.responses,
      shows: NO_NODES,
      plans: replaced.flatMap((unit) => unit.plans).filter(({ type }) => type !== 'create'),
      span: spanOf(replaced),
    }
    if (label.kind === 'summary') this.#show(note, label.nodes)
    this.#place(message, note)
  }

  #place(message: Placed, unit?: Unit): void {
    this.#inView.set(message.seq, { message, unit, loggedAt: this.responses })
  }

  #show(unit: Unit, ids: readonly string[]): void {
    for (const id of ids) {
      const before = this.#shownBy.get(id)
      if (before) before.shows = before.shows.length === 1 ? NO_NODES : before.shows.filter((other) => other !== id)
      this.#shownBy.set(id, unit)
    }
    unit.shows = unit.shows.concat(ids)
  }
}

function ownerOfNote(label: Label, tree: Tree): string {
  if (label.kind === 'summary') return label.nodes[0] ?? ownerIn(tree)
  if ('node' in label) return label.node
  return isOutline(label) && tree.goal ? tree.goal.id : ownerIn(tree)
}
