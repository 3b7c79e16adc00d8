/** Keeps the plugin's own faults from failing a turn, and reports each kind once a session. */

import type { Context } from '@deepseek-ai/cordis'
import { warn } from '../host/report.ts'
import type { Session } from '../host/session.ts'
import { firstLine } from '../protocol/strings.ts'

const MAX_CAUSE = 300

export class Faults {
  readonly #ctx: Context
  readonly #reports = new WeakMap<Session, Map<string, string>>()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  /** Runs `job`. If it throws, reports that and returns `undefined`. */
  contain<T>(session: Session, activity: string, job: () => T): T | undefined {
    try {
      return job()
    } catch (error) {
      this.report(session, activity, error)
      return undefined
    }
  }

  /** Warns of a fault, unless one was already reported for this activity or with this cause. */
  report(session: Session, activity: string, error: unknown): void {
    const reports = this.#reports.get(session) ?? new Map<string, string>()
    const cause = firstLine(error instanceof Error ? error.message : String(error), MAX_CAUSE)
    if (reports.has(activity) || [...reports.values()].includes(cause)) return
    this.#reports.set(session, reports.set(activity, cause))
    warn(this.#ctx, `session ${session.id}: fault while ${activity}: ${cause}`)
  }

  /** The faults of a session since it was loaded, as activity and cause. */
  of(session: Session): ReadonlyMap<string, string> {
    return this.#reports.get(session) ?? new Map()
  }
}
