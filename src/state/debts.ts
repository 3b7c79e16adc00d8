/** What the log shows to be still owed to the model: folds for closed nodes, and news. A restart finds the same debts. */

import { currentNode, isWithin, openGoalOf, type Tree } from '../../machines/index.ts'
import type { Entry, EntryOf, Label, Topic } from '../host/entry.ts'
import { spellsOut } from '../host/work-tools.ts'
import type { Advance } from './journal.ts'
import { isOutline, type Transcript, type Unit } from './transcript.ts'

/** The nodes that closed between two requests. They share one summary. */
export interface Closing {
  readonly ids: string[]
  /** The node that became current, if any. */
  next: string | undefined
  /** The number of the last response before the next request, once that request has started. */
  lastResponse?: number
  /** Whether its fold has been attempted since the log was loaded. */
  attempted?: boolean
}

export class Debts {
  /** Closings with no summary in the log, oldest first. */
  closings: Closing[] = []
  /** Closed nodes whose outcome the model has not read: the person wrote it, or a program computed it. */
  readonly unheard = new Set<string>()
  /** Topics on which a notice is due. */
  readonly notices = new Set<Topic>()
  /** Topics on which a notice has ever been logged. */
  readonly told = new Set<Topic>()
  /** The names of the logged calls and commands that could not be applied. */
  readonly skipped: string[] = []
  /** Such nodes whose summary is logged and has had no response yet. */
  readonly #justTold = new Set<string>()
  #toolsOffered = false

  /** Applies one entry. Call it before the transcript takes that entry. */
  take(entry: Entry, { journal: { tree }, move, skipped, effects }: Advance, transcript: Transcript): void {
    if (move) this.#takeMove(move, tree)
    if (move?.event.type === 'done' && entry.type === 'result' && entry.program) {
      const program = transcript.openCall(entry.program)
      if (program && !spellsOut(program, move.event.result)) this.unheard.add(move.event.id)
    }
    if (skipped) {
      this.skipped.push(skipped)
      this.notices.add('skipped')
    }
    if (effects.some(({ type }) => type === 'reportStuck')) this.notices.add('stuck')
    if (entry.type === 'stepStarted') {
      const latest = this.closings.at(-1)
      if (latest) latest.lastResponse ??= transcript.responses
    }
    if (entry.type === 'header') this.#toolsOffered = entry.withOwnTools
    if (this.#toolsOffered && (entry.type === 'response' || entry.type === 'turnEnded')) this.#forgetLeftFolds()
    if (entry.type === 'response') this.#justTold.clear()
    if (entry.type !== 'message' && entry.type !== 'replace') return
    if (typeof entry.from === 'object') this.#settle(entry.from)
    else if (entry.type === 'replace' && entry.from !== 'pruner') this.#takeCompaction(entry, tree, transcript)
  }

  /** Closed nodes whose outcome the model has still to read, whether or not a summary holds it yet. */
  get unread(): ReadonlySet<string> {
    return new Set([...this.unheard, ...this.#justTold])
  }

  /** The closings to fold now. Each stays owed until it is dismissed, so a fold that fails is attempted again. */
  attemptFolds(): readonly Closing[] {
    for (const closing of this.closings) closing.attempted = true
    return this.closings
  }

  /** Forgets a closing that has been dealt with, also one whose fold was left to the parent. */
  dismiss(closing: Closing): void {
    this.closings = this.closings.filter((other) => other !== closing)
  }

  /**
   * A request that offered the plugin's tools, with no summary before it, shows that the fold was left to the
   * parent. Planning it again after a restart, from a later tree, could decide otherwise.
   */
  #forgetLeftFolds(): void {
    this.closings = this.closings.filter(
      ({ ids, lastResponse, attempted }) =>
        lastResponse === undefined || attempted || ids.some((id) => this.unheard.has(id)),
    )
  }

  #takeMove({ event, change }: NonNullable<Advance['move']>, tree: Tree): void {
    const byPerson = 'by' in event && event.by === 'person'
    if (event.type === 'create') this.notices[byPerson ? 'add' : 'delete']('outline')
    const top = change.closed.at(-1)
    const latest = this.closings.at(-1)
    let closing = latest?.lastResponse === undefined ? latest : undefined
    if (top && !closing) this.closings.push((closing = { ids: [], next: undefined }))
    if (closing) closing.next = currentNode(tree)?.id
    if (top) closing?.ids.push(top)
    if (top && byPerson) this.unheard.add(top)
  }

  /** What host compaction takes is owed again if it is the open goal's outline, or news that the model never saw. */
  #takeCompaction({ hidden }: EntryOf<'replace'>, tree: Tree, transcript: Transcript): void {
    const units = hidden.flatMap((seq) => transcript.at(seq)?.unit ?? [])
    if (units.some((unit) => outlinesOpenGoal(unit, tree))) this.notices.add('outline')
    const shown = units.flatMap((unit) => (unit.kind === 'note' ? unit.shows : []))
    for (const id of this.#justTold) if (shown.some((node) => isWithin(id, node))) this.unheard.add(id)
  }

  #settle(label: Label): void {
    if (label.kind === 'notice') {
      this.notices.delete(label.topic)
      this.told.add(label.topic)
    }
    if (label.kind !== 'summary') return
    const covered = (id: string): boolean => label.nodes.some((node) => isWithin(id, node))
    for (const id of [...this.unheard].filter(covered)) {
      this.unheard.delete(id)
      this.#justTold.add(id)
    }
    this.closings = this.closings.filter(({ ids }) => !ids.some(covered))
  }
}

/** Whether a unit shows the open goal's outline, or a part of it. */
export function outlinesOpenGoal(unit: Unit, tree: Tree): boolean {
  const outlines = unit.kind === 'group' ? unit.plans.length > 0 : isOutline(unit.label)
  const goal = outlines ? openGoalOf(tree) : undefined
  return goal !== undefined && isWithin(unit.owner, goal.id)
}
