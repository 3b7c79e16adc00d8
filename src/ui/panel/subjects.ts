/** Finds the session that the page asks about. DSH shows a stored session without loading it. */

import { entriesIn, type LogEvent } from '../../host/decode.ts'
import { eventsFrom, onLogEvent, type Session } from '../../host/session.ts'
import { loadedSession, storedEventsOf } from '../../host/stored-sessions.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { SessionState } from '../../state/session-state.ts'

export interface Subject {
  /** If it is loaded. */
  readonly session?: Session
  readonly state: SessionState
  readonly events: () => readonly LogEvent[]
}

/** A page asks several questions in a row, so the stored session that it last asked about is kept this long. */
const KEEP_MS = 60_000

function replayed(events: readonly LogEvent[]): Subject {
  const state = new SessionState()
  for (const { entry } of entriesIn(events)) state.take(entry)
  return { state, events: () => events }
}

export function subjectFinder({ ctx, sessions }: Plugin): (id: string) => Promise<Subject> {
  let stored: { readonly id: string; readonly subject: Promise<Subject> } | undefined
  const forget = (): void => void (stored = undefined)
  const expiry = setTimeout(forget, KEEP_MS).unref()
  ctx.effect(() => () => clearTimeout(expiry))
  onLogEvent(ctx, ({ id }) => id === stored?.id && forget())

  return async (id) => {
    const session = loadedSession(ctx, id)
    if (session) return { session, state: sessions.stateOf(session), events: () => eventsFrom(session, 0) ?? [] }
    if (stored?.id !== id) {
      stored = { id, subject: storedEventsOf(ctx, id).then(replayed) }
      stored.subject.catch(forget)
    }
    expiry.refresh()
    return stored.subject
  }
}
