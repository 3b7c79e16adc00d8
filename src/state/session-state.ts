/** All that the plugin knows of one loaded session. Every part is derived from the log. */

import type { Observer, Tree } from '../../machines/index.ts'
import type { Entry } from '../host/entry.ts'
import { Debts } from './debts.ts'
import { Evidence } from './evidence.ts'
import { advance, emptyJournal, type Advance, type Journal } from './journal.ts'
import { emptyMeter, measure, type Meter } from './meter.ts'
import { ownerIn, Transcript } from './transcript.ts'

export class SessionState {
  journal: Journal = emptyJournal
  meter: Meter = emptyMeter
  planMode = false
  readonly transcript = new Transcript()
  evidence = new Evidence()
  debts = new Debts()

  get tree(): Tree {
    return this.journal.tree
  }

  take(entry: Entry, observe?: Observer): Advance {
    const advanced = advance(this.journal, entry, observe)
    const started = entry.type === 'call' ? entry.call.id : undefined
    const ended = entry.type === 'result' ? this.transcript.openCall(entry.id) : undefined
    this.journal = advanced.journal
    this.meter = measure(this.meter, entry)
    if (entry.type === 'planMode') this.planMode = entry.active
    if (entry.type === 'delegated') [this.evidence, this.debts] = [new Evidence(), new Debts()]
    this.debts.take(entry, advanced, this.transcript)
    this.transcript.take(entry, advanced)
    const call = started === undefined ? undefined : this.transcript.openCall(started)
    if (call) this.evidence.callStarted(call)
    if (ended) this.evidence.callEnded(ended, ownerIn(this.tree))
    if (advanced.move) this.evidence.nodesMoved(advanced.move.change.begun, advanced.move.change.closed)
    return advanced
  }
}
