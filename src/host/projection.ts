/** Registers a session projection, which the host folds over each log and pushes to its web pages. */

import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-session-projection'
import { z } from 'zod'
import { decode, type LogEvent } from './decode.ts'
import type { Entry } from './entry.ts'
import { warn } from './report.ts'
import { endOfLog, eventsFrom, type Session } from './session.ts'

export interface Projection<State, View> {
  readonly key: string
  /** Plain JSON, as every later state must be: the host stores it. */
  readonly empty: State
  /** The host pushes the whole view whenever this returns another object. */
  take(state: State, entry: Entry, seq: number): State
  view(state: State): View | null
}

/**
 * The host reuses a stored state while its version matches. This one is a digest of the bundle that holds this
 * module, so no state outlives the code that made it, and nobody has a number to raise.
 */
const buildVersion = (): number =>
  createHash('sha256')
    .update(readFileSync(new URL(import.meta.url)))
    .digest()
    .readUInt32BE()

/** What the host stores. While `through` is set, `state` has taken every event up to that one already. */
interface Cell<State> {
  readonly state: State
  readonly through?: number
}

/** Finds a loaded session by its first event, since the host does not tell a projection whose log it folds. */
function sessionFinder(ctx: Context): (event: LogEvent) => Session | undefined {
  const sessions = new WeakMap<LogEvent, WeakRef<Session>>()
  function meet(session: Session): void {
    const first = endOfLog(session) > 0 ? eventsFrom(session, 0)?.[0] : undefined
    if (first) sessions.set(first, new WeakRef(session))
  }
  ctx.on('session/created', meet, { prepend: true })
  ctx.get('sessions')?.list().forEach(meet)
  return (event) => sessions.get(event)?.deref()
}

/**
 * Registers a projection once the host has them. For a loaded session it starts from `latest`, its state at the end
 * of that log, and skips the host's replay. A fault in it is logged once, and never reaches the host.
 */
export function addProjection<State, View>(
  ctx: Context,
  projection: Projection<State, View>,
  latest: (session: Session, lastSeq: number) => State,
): void {
  const { key, empty } = projection
  let reported = false
  function contain<T>(job: () => T, fallback: T): T {
    try {
      return job()
    } catch (error) {
      if (!reported) warn(ctx, `fault in the web panel's ${key}: ${String(error)}`)
      reported = true
      return fallback
    }
  }

  const sessionOpenedBy = sessionFinder(ctx)

  function take(cell: Cell<State>, event: LogEvent): Cell<State> {
    // The last of the skipped events may be a new one, which the host pushes only for another object.
    if (cell.through !== undefined && event.seq === cell.through) return { state: cell.state }
    const session = event.seq === 0 ? sessionOpenedBy(event) : undefined
    if (session) return { state: latest(session, endOfLog(session) - 1), through: endOfLog(session) - 1 }
    const entry = decode(event)
    const state = entry ? projection.take(cell.state, entry, event.seq) : cell.state
    return state === cell.state ? cell : { state }
  }

  const takeSafely = (cell: Cell<State>, event: LogEvent): Cell<State> => contain(() => take(cell, event), cell)
  const view = ({ state }: Cell<State>): View | null => contain(() => projection.view(state), null)
  const schema = z.unknown()
  ctx.inject(['sessionProjections'], ({ sessionProjections }) => {
    sessionProjections.register({
      key,
      stateVersion: buildVersion(),
      init: () => ({ state: empty }),
      apply: (cell: Cell<State>, event: LogEvent) =>
        cell.through !== undefined && event.seq < cell.through ? cell : takeSafely(cell, event),
      // DSH 0.1.0 reads these two,
      schema,
      view,
      // and later hosts these. `summary: false` keeps the value out of their session lists.
      stateSchema: schema,
      wire: { viewSchema: schema, view, summary: false },
    } as never)
  })
}
