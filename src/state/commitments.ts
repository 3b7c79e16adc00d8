/** Where the log holds the things that must stay in view: the plan's wording, and what the person named or decided. */

import {
  childId,
  findNode,
  lineageOf,
  type Tree,
  type TreeEvent,
  type TreeNode,
  type Wording,
} from '../../machines/index.ts'
import { textOf } from '../host/content.ts'
import type { EntryOf } from '../host/entry.ts'
import { setsArgument } from '../host/mentions.ts'
import { isRejection, TODO_TOOL } from '../host/work-tools.ts'
import { RESET_REASON } from '../protocol/moves.ts'
import { documentsNamedIn, isNamedBy } from './documents.ts'
import type { Move } from './journal.ts'
import { isInView, type Call } from './units.ts'

/** Where some words of the plan come from: a call of the model, or else the person or a file. */
export interface Source {
  readonly call: Call | undefined
  /** How many responses the session had then. */
  readonly position: number
}

/** A call that the person rejected, or a move for which they gave a reason. */
export type Decision = { readonly rejected: Call } | { readonly move: TreeEvent & { id: string; reason: string } }

const FIELDS = ['title', 'detail', 'check'] as const
const MAX_DECISIONS = 20
/** With no goal open, a job is taken to be over when the person has written this many times without naming its guide. */
const MESSAGES_A_JOB = 5

export class Commitments {
  /** The latest decisions of the person, oldest first. */
  decisions: readonly Decision[] = []
  /** The latest call that wrote the host's todo list. */
  todos: Call | undefined
  /** How many responses the session had when the person last wrote, and when the tree last moved. */
  lastReply = 0
  lastMove = 0
  /** The files that the person has named for the job in hand and the model has read, the latest last. */
  readonly guides = new Set<string>()
  /** Each document named for that job, with the number of the person's message that last named it. */
  readonly #named = new Map<string, number>()
  #written = 0
  /** By node id for nodes as they were added, and by id and field for a later change. */
  readonly #sources = new Map<string, Source>()
  readonly #reopened = new Map<string, number>()

  sourceOf(id: string, field: keyof Wording): Source | undefined {
    const key = [...lineageOf(id), `${id} ${field}`].findLast((each) => this.#sources.has(each))
    return this.#sources.get(key ?? '')
  }

  /** Whether the model spelled out a node's check in a call that is still in view, as it was made or quoted. */
  showsOwnCheck({ id, check }: TreeNode): boolean {
    const call = this.sourceOf(id, 'check')?.call
    return call !== undefined && isInView(call) && setsArgument(call.group.said, 'check', check)
  }

  /** The position of the response with which a goal was planned. */
  plannedAt(goal: string): number {
    return this.#sources.get(goal)?.position ?? 0
  }

  /** The position of the response after which a node was last reopened. */
  reopenedAt(id: string): number {
    return this.#reopened.get(id) ?? 0
  }

  /** `position` is the number of responses so far, here and below. */
  takeMessage({ from, message }: EntryOf<'message'>, tree: Tree, position: number): void {
    if (from !== 'person') return
    this.lastReply = position
    this.#written += 1
    for (const name of documentsNamedIn(textOf(message.content))) this.#named.set(name, this.#written)
    if (tree.goal?.outcome !== null) this.#endJobsBefore(this.#written - MESSAGES_A_JOB)
  }

  /** Takes a call that has just ended. */
  takeCall(call: Call): void {
    if (call.outcome?.failed) return isRejection(call.outcome.content) ? this.#decide({ rejected: call }) : undefined
    if (call.name === TODO_TOOL) this.todos = call
    for (const { path, does } of call.files) if (does === 'read' && this.#isNamed(path)) this.guides.add(path)
  }

  takeMove({ event, change, plan }: Move, call: Call | undefined, tree: Tree, position: number): void {
    // A call that names a plan holds none of its words.
    const source = { call: plan ? undefined : call, position }
    this.lastMove = position
    for (const id of change.reopened) this.#reopened.set(id, position)
    if (event.type === 'create' && tree.goal) this.#sources.set(tree.goal.id, source)
    if (event.type === 'plan') {
      const size = findNode(tree, event.id)?.children.length ?? 0
      for (let at = size - event.children.length; at < size; at += 1) this.#sources.set(childId(event.id, at), source)
    }
    if (event.type === 'update')
      for (const field of FIELDS)
        if (event.wording[field] !== undefined) this.#sources.set(`${event.id} ${field}`, source)
    if (event.type === 'done' && event.id === tree.goal?.id) this.#endJobsBefore(this.#written)
    if ('reason' in event && event.reason && event.reason !== RESET_REASON && !source.call)
      this.#decide({ move: event })
  }

  #decide(decision: Decision): void {
    this.decisions = [...this.decisions, decision].slice(-MAX_DECISIONS)
  }

  #isNamed(path: string): boolean {
    return this.#named.keys().some((name) => isNamedBy(path, name))
  }

  /** Lets go of the documents that were last named up to that message of the person. */
  #endJobsBefore(message: number): void {
    for (const [name, namedIn] of this.#named) if (namedIn <= message) this.#named.delete(name)
    for (const path of this.guides) if (!this.#isNamed(path)) this.guides.delete(path)
  }
}
