/** An index of the session's messages: whose work each is, and which are in view. */

import { lineageOf, walk, type Tree } from '../../machines/index.ts'
import type { Entry, EntryOf, FileUse, Label, Placed, ToolCall } from '../host/entry.ts'
import { locate } from '../host/paths.ts'
import { isWork } from '../host/work-tools.ts'
import { ownerIn, type Advance } from './journal.ts'
import { spanOf, UNPLANNED, type Call, type Group, type OwnUnit, type Slot, type Spoken, type Unit } from './units.ts'

// Most units show nothing, and a long session has a great many.
const NONE: readonly never[] = []

/** The owner of the work that a subagent inherited. It is no node's id. */
const INHERITED = 'of the parent agent'

export class Transcript {
  /** Every response, every call and every other message of the session, in order. */
  readonly groups: Group[] = []
  readonly calls: Call[] = []
  readonly messages: Spoken[] = []
  /** The number of responses with no call so far. */
  answers = 0
  /** The folder from which relative paths start. */
  folder: string
  /** The units that the latest entry took out of view, if it was the host's compaction. */
  justCompacted: readonly Unit[] = NONE
  readonly #inView = new Map<number, Slot>()
  readonly #shownBy = new Map<string, Unit>()
  /** The latest response's calls that have no result yet. A provider may give two calls one id. */
  #unanswered: Call[] = []
  /** Closed nodes whose outcome host compaction took, or that were imported closed. */
  readonly #outOfView = new Set<string>()
  /** All that has come since the latest release. */
  #unsettled: { owner: string }[] = []

  constructor(folder: string) {
    this.folder = folder
  }

  get responses(): number {
    return this.groups.length
  }

  at(seq: number): Slot | undefined {
    return this.#inView.get(seq)
  }

  /** The responses that some adjacent units are, or stand for. */
  groupsOf(units: readonly Unit[]): Group[] {
    const span = spanOf(units)
    return span ? this.groups.slice(span[0] - 1, span[1]) : []
  }

  /** The unit that last showed a closed node's outcome. */
  showing(id: string): Unit | undefined {
    return this.#shownBy.get(id)
  }

  /** Whether a closed node's outcome is not in the context, although no fold has taken it. */
  isOutOfView(id: string): boolean {
    return lineageOf(id).some((each) => this.#outOfView.has(each))
  }

  /** Applies one entry, with what the journal made of it. Gives the call that the entry starts or ends. */
  take(entry: Entry, advanced: Advance): Call | undefined {
    const { journal, move } = advanced
    this.justCompacted = NONE
    switch (entry.type) {
      case 'call':
        return this.#takeCall(entry, journal.workingOn)
      case 'result':
        return this.#takeResult(entry, advanced)
      case 'response':
        this.#takeResponse(entry, journal.workingOn)
        break
      case 'message':
        if (typeof entry.from === 'object') this.#addOwn(entry.message, entry.from, journal.tree, NONE)
        else this.#addSpoken(entry.message, entry.from, ownerIn(journal.tree))
        break
      case 'replace':
        this.#takeReplace(entry, journal.tree)
        break
      case 'folderChanged':
        this.folder = entry.folder
        break
      case 'delegated':
        this.#disown()
        break
      default:
    }
    if (move?.plan) this.#markImported(journal.tree)
    return undefined
  }

  #markImported({ goal }: Tree): void {
    for (const { id, outcome } of goal ? walk(goal) : NONE) if (outcome) this.#outOfView.add(id)
  }

  /** Takes from a goal that was never planned all that was counted for it. */
  release(goal: string): void {
    for (const each of this.#unsettled) if (each.owner === goal) each.owner = UNPLANNED
    this.#unsettled = []
  }

  /** What a subagent inherits is no part of its own plan. Its refs stay valid, since inherited digests name them. */
  #disown(): void {
    const units = [...this.groups, ...this.#inView.values().flatMap(({ unit }) => (unit ? [unit] : NONE))]
    for (const each of [...units, ...this.calls]) each.owner = INHERITED
    for (const unit of units) unit.shows = NONE
    for (const call of this.calls) call.move = undefined
    this.#shownBy.clear()
    this.#outOfView.clear()
  }

  #takeResponse({ message, calls }: EntryOf<'response'>, owner: string): void {
    const group: Group = {
      kind: 'group',
      owner,
      position: this.responses + 1,
      shows: NONE,
      said: message.content,
      calls: [],
      size: 1 + calls.length,
      answersBefore: this.answers,
      hidden: false,
    }
    this.groups.push(group)
    this.#unsettled.push(group)
    group.calls = calls.map((call) => this.#numbered(group, call))
    this.#unanswered = group.calls.slice()
    if (calls.length > 0) return this.#place(message, group)
    this.answers += 1
    this.#addSpoken(message, 'model', owner, group)
  }

  #openCall(id: string | undefined): Call | undefined {
    return this.#unanswered.find((call) => call.id === id)
  }

  #numbered(group: Group, { id, name, input }: ToolCall, program?: Call): Call {
    const call: Call = {
      id,
      name,
      input,
      number: this.calls.length + 1,
      group,
      program,
      owner: group.owner,
      files: NONE,
      fetches: undefined,
      outcome: undefined,
      move: undefined,
      quotedIn: undefined,
    }
    this.calls.push(call)
    this.#unsettled.push(call)
    return call
  }

  /** A response that moves the tree and then works belongs to the node that its last work was for. */
  #takeCall({ call: started, files, fetches, program }: EntryOf<'call'>, owner: string): Call | undefined {
    const latest = this.groups.at(-1)
    if (program && latest) {
      const inner = this.#numbered(latest, started, this.#openCall(program))
      latest.calls.push(inner)
      this.#unanswered.push(inner)
    }
    const call = this.#openCall(started.id)
    if (!call) return undefined
    call.fetches = fetches
    if (files.length > 0) call.files = files.map((use): FileUse => ({ ...use, path: locate(use.path, this.folder) }))
    this.#credit(call, owner)
    return call
  }

  #credit(call: Call, owner: string): void {
    call.owner = owner
    if (isWork(call)) call.group.owner = owner
  }

  #takeResult({ id, failed, content, message }: EntryOf<'result'>, { journal, move }: Advance): Call | undefined {
    const call = this.#openCall(id)
    if (message) this.#place(message, call?.group)
    if (!call) return undefined
    this.#unanswered.splice(this.#unanswered.indexOf(call), 1)
    call.outcome = { failed, content }
    const event = (call.move = move?.event)
    // In a program, the next call's start may be logged ahead of this move, although it runs after it.
    for (const next of event ? this.#unanswered : NONE)
      if (next.program && next.number > call.number) this.#credit(next, journal.workingOn)
    if (event?.type === 'done' || event?.type === 'drop') this.#show(call.group, event.id)
    if (event?.type === 'create' && journal.tree.goal) {
      call.owner = call.group.owner = journal.tree.goal.id
      if (move?.plan) this.#markImported(journal.tree)
    }
    return call
  }

  #takeReplace({ message, hidden, from }: EntryOf<'replace'>, tree: Tree): void {
    const units = new Set<Unit>()
    for (const seq of hidden) {
      const { unit, spoken } = this.#inView.get(seq) ?? {}
      if (unit) units.add(unit)
      if (spoken) spoken.hidden = true
      this.#inView.delete(seq)
    }
    for (const unit of units) {
      if (unit.kind === 'group') unit.hidden = true
      for (const call of unit.calls) if (call.quotedIn === unit) call.quotedIn = undefined
      if (from === 'other') for (const id of unit.shows) this.#outOfView.add(id)
    }
    if (typeof from === 'object') return this.#addOwn(message, from, tree, [...units])
    if (from === 'pruner') return this.#place(message, [...units][0])
    this.justCompacted = [...units]
    this.#addSpoken(message, 'other', ownerIn(tree))
  }

  #addOwn(message: Placed, label: Label, tree: Tree, replaced: readonly Unit[]): void {
    const unit: OwnUnit = {
      kind: 'own',
      label,
      owner: ownerOfMessage(label, tree),
      position: replaced.at(-1)?.position ?? this.responses,
      shows: NONE,
      span: spanOf(replaced),
      calls: label.quotes?.flatMap((number) => this.calls[number - 1] ?? NONE) ?? [],
    }
    this.#unsettled.push(unit)
    for (const call of unit.calls) call.quotedIn = unit
    if (label.kind === 'summary') for (const id of label.nodes) if (!label.below?.includes(id)) this.#show(unit, id)
    this.#place(message, unit)
  }

  #addSpoken(message: Placed, from: Spoken['from'], owner: string, group?: Group): void {
    const number = this.messages.length + 1
    const spoken = { number, from, content: message.content, owner, position: this.responses, hidden: false }
    this.messages.push(spoken)
    this.#unsettled.push(spoken)
    this.#place(message, group, spoken)
  }

  #place(message: Placed, unit?: Unit, spoken?: Spoken): void {
    this.#inView.set(message.seq, { message, unit, spoken, loggedAt: this.responses })
  }

  #show(unit: Unit, id: string): void {
    const before = this.#shownBy.get(id)
    if (before) before.shows = before.shows.toSpliced(before.shows.indexOf(id), 1)
    this.#shownBy.set(id, unit)
    unit.shows = unit.shows.concat(id)
  }
}

function ownerOfMessage(label: Label, tree: Tree): string {
  if (label.kind === 'summary') return label.nodes[0] ?? ownerIn(tree)
  if ('node' in label) return label.node
  return label.kind === 'notice' && label.topic === 'outline' && tree.goal ? tree.goal.id : ownerIn(tree)
}
