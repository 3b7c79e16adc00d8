/** The topics on which the log shows a notice to be due. A restart finds the same ones. */

import { authorOf, type RunEffect, type Tree } from '../../machines/index.ts'
import type { EntryOf, Topic } from '../host/entry.ts'
import { isPlanApproval } from '../host/work-tools.ts'
import type { Advance, Move } from './journal.ts'
import { outlinesOpenGoal, type Call, type Unit } from './units.ts'

/** Whether a reminder is due depends on what is in view, and is worked out for each request. */
export type DueTopic = Exclude<Topic, 'reminder'>

const isStuck = ({ type }: RunEffect): boolean => type === 'reportStuck'

export class Notices {
  readonly due = new Set<DueTopic>()
  /** Topics on which a notice has ever been logged. */
  readonly told = new Set<Topic>()
  /** The names of the logged calls and commands that could not be applied. */
  readonly skipped: string[] = []
  /** The person's changes to the plan since the model was last shown it. What they closed is told by its outcome. */
  personsMoves: Move[] = []

  /** Takes what went wrong as the journal read an entry. */
  takeTrouble({ skipped, effects }: Advance): void {
    if (effects.some(isStuck)) this.due.add('stuck')
    if (!skipped) return
    this.skipped.push(skipped)
    this.due.add('skipped')
  }

  /** Takes a call that has just ended. */
  takeCall(call: Call): void {
    if (call.outcome?.failed === false && isPlanApproval(call, call.outcome.content)) this.due.add('approved')
  }

  takeMessage({ from }: EntryOf<'message'>): void {
    if (typeof from !== 'object' || from.kind !== 'notice' || from.topic === 'reminder') return
    this.due.delete(from.topic)
    this.told.add(from.topic)
    if (from.topic === 'outline') this.personsMoves = []
  }

  /** Takes the units that the host's compaction took out of view. */
  takeCompacted(units: readonly Unit[], tree: Tree): void {
    if (units.some((unit) => outlinesOpenGoal(unit, tree))) this.due.add('outline')
  }

  takeMove(move: Move): void {
    const byPerson = authorOf(move.event) === 'person'
    if (move.event.type === 'create') {
      this.personsMoves = []
      this.due.delete('approved')
      this.due[byPerson ? 'add' : 'delete']('outline')
    } else if (byPerson && move.change.closed.length === 0) {
      this.personsMoves.push(move)
      this.due.add('outline')
    }
    // What showed the plan of a closed node was folded with it.
    if (move.change.reopened.length > 0) this.due.add('outline')
  }
}
