/** Keeps each loaded session's state in step with its log, and lets go of it with the session. */

import type { Context } from '@deepseek-ai/cordis'
import type { Observer, RunEffect } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import type { Faults } from './faults.ts'
import { decode, type LogEvent } from '../host/decode.ts'
import { firstWorkspaceOf } from '../host/paths.ts'
import { endOfLog, eventsFrom, firstOwnSeq, onLogEvent, type Session } from '../host/session.ts'
import { UNREADABLE_LOG } from '../text/refusals.ts'
import { SessionState } from '../state/session-state.ts'

interface Follower {
  readonly state: SessionState
  /** Where the session's own plan starts. */
  readonly firstOwn: number
  /** The seq of the first event that `state` has not taken. */
  cursor: number
}

export class Sessions {
  /** While set, gives the observer that hears the machine events of a session's new log events. */
  watch: ((session: Session) => Observer) | undefined
  readonly #followers = new WeakMap<Session, Follower>()
  readonly #listeners: ((session: Session, effect: RunEffect) => void)[] = []
  readonly #faults: Faults

  constructor(ctx: Context, faults: Faults) {
    this.#faults = faults
    onLogEvent(ctx, (session, event, seq) => {
      const follower = this.#followers.get(session)
      if (follower?.cursor === seq) this.#takeNew(session, follower, event)
    })
  }

  /** Calls `listener` with the auto-continue machine's actions as events are logged, and never during a replay. */
  onEffect(listener: (session: Session, effect: RunEffect) => void): void {
    this.#listeners.push(listener)
  }

  /** The session's state, up to date. Only the first call reads the log. Throws `Refused` if the host hides it. */
  stateOf(session: Session): SessionState {
    const known = this.#followers.get(session)
    const follower = known ?? {
      state: new SessionState(firstWorkspaceOf(session)),
      firstOwn: firstOwnSeq(session),
      cursor: 0,
    }
    if (follower.cursor < endOfLog(session)) {
      const events = eventsFrom(session, follower.cursor)
      if (!events) throw new Refused(UNREADABLE_LOG)
      // A known session is behind only while the host tells its listeners of a new event, and ours comes later.
      events.forEach((event) =>
        known ? this.#takeNew(session, follower, event) : this.#take(session, follower, event),
      )
    }
    this.#followers.set(session, follower)
    return follower.state
  }

  #takeNew(session: Session, follower: Follower, event: LogEvent): void {
    for (const effect of this.#take(session, follower, event, this.watch?.(session))) {
      for (const listener of this.#listeners) listener(session, effect)
    }
  }

  #take(session: Session, follower: Follower, event: LogEvent, observe?: Observer): readonly RunEffect[] {
    follower.cursor += 1
    try {
      const entry = decode(event)
      const effects = entry ? follower.state.take(entry, observe).effects : []
      if (follower.cursor === follower.firstOwn) follower.state.take({ type: 'delegated' })
      return effects
    } catch (error) {
      this.#faults.report(session, 'reading a log event', error)
      return []
    }
  }
}
