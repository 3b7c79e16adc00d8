/** The plans that a session's log ends with, for another session to take over. */

import { entriesIn, type LogEvent } from '../host/decode.ts'
import type { ImportedPlan } from '../protocol/imported-plan.ts'
import { advance, emptyJournal, type Journal } from './journal.ts'

/** What came with a goal. Its `origin` is the same in every session that has forked or continued it. */
type Arrival = Pick<ImportedPlan, 'source'> & { readonly origin: string }

export interface LeftPlans {
  readonly journal: Journal
  /** By goal id: where it came from, and when it last moved, in milliseconds since 1970. */
  readonly goals: ReadonlyMap<string, Arrival & { readonly movedAt: number }>
}

export function plansLeftIn(events: readonly LogEvent[]): LeftPlans {
  let journal = emptyJournal
  const goals = new Map<string, Arrival & { movedAt: number }>()
  for (const { entry, at } of entriesIn(events)) {
    const { move, journal: next } = advance(journal, entry)
    journal = next
    const { goal } = journal.tree
    if (!move || !goal) continue
    const arrival = { source: move.plan?.source, origin: move.plan?.origin ?? `${at} ${goal.title}` }
    goals.set(goal.id, { ...(goals.get(goal.id) ?? arrival), movedAt: at })
  }
  return { journal, goals }
}
