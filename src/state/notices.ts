/** The topics on which the log shows a notice to be due. A restart finds the same ones. */

import type { Entry, Topic } from '../host/entry.ts'
import type { Advance } from './journal.ts'
import { outlinesOpenGoal, type Transcript } from './transcript.ts'

export class Notices {
  readonly due = new Set<Topic>()
  /** Topics on which a notice has ever been logged. */
  readonly told = new Set<Topic>()
  /** The names of the logged calls and commands that could not be applied. */
  readonly skipped: string[] = []

  /** Applies one entry, which `transcript` has taken already. */
  take(entry: Entry, { journal: { tree }, move, skipped, effects }: Advance, transcript: Transcript): void {
    if (move?.event.type === 'create') this.due[move.event.by === 'person' ? 'add' : 'delete']('outline')
    if (transcript.justCompacted.some((unit) => outlinesOpenGoal(unit, tree))) this.due.add('outline')
    if (effects.some(({ type }) => type === 'reportStuck')) this.due.add('stuck')
    if (skipped) {
      this.skipped.push(skipped)
      this.due.add('skipped')
    }
    if (entry.type === 'message' && typeof entry.from === 'object' && entry.from.kind === 'notice') {
      this.due.delete(entry.from.topic)
      this.told.add(entry.from.topic)
    }
  }
}
