/** The running inspector: a mirror of each loaded session, and the server that shows them. */

import { entriesIn } from '../../host/decode.ts'
import { trackSessions } from '../../host/lifecycle.ts'
import { eventsFrom, firstOwnSeq, isSubagent, type Session } from '../../host/session.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { Audience } from './audience.ts'
import { Mirror } from './mirror.ts'
import { serve } from './server.ts'

export interface Viewer {
  /** The page's address. With a session, the page opens on that one. */
  addressOf(session?: Session): string
  close(): void
}

export async function startViewer({ ctx, config, sessions, faults }: Plugin): Promise<Viewer> {
  const mirrors = new Map<Session, Mirror>()
  const touched = new Set<Session>()
  let count = 0

  const safely = <T>(session: Session, job: () => T): T | undefined => faults.contain(session, 'inspecting', job)
  const audience = new Audience(() => ({
    type: 'picture',
    sessions: [...mirrors].flatMap(([session, mirror]) => safely(session, () => mirror.whole()) ?? []),
  }))

  function add(session: Session): void {
    if (mirrors.has(session)) return
    const name = { session: ++count, subagent: isSubagent(session) }
    const mirror = new Mirror(name, sessions.stateOf(session), config.checkpointGate)
    safely(session, () => mirror.catchUp(entriesIn(eventsFrom(session, firstOwnSeq(session)) ?? [])))
    mirrors.set(session, mirror)
    audience.send({ type: 'change', report: mirror.whole() })
  }

  function remove(session: Session): void {
    const mirror = mirrors.get(session)
    mirrors.delete(session)
    if (mirror) audience.send({ type: 'unloaded', session: mirror.name.session })
  }

  function publish(): void {
    for (const session of touched)
      safely(session, () => {
        if (mirrors.get(session)?.isOutdated) {
          remove(session)
          add(session)
        }
        const report = mirrors.get(session)?.takeChange()
        if (report) audience.send({ type: 'change', report })
      })
    touched.clear()
  }

  const server = await serve(audience)
  try {
    trackSessions(ctx, {
      loaded: (session) => safely(session, () => add(session)),
      unloaded(session) {
        publish()
        safely(session, () => remove(session))
      },
    })
  } catch (error) {
    server.close()
    throw error
  }
  sessions.watch = (session) => {
    if (touched.size === 0) setImmediate(publish)
    touched.add(session)
    return mirrors.get(session)?.observe ?? (() => {})
  }

  return {
    addressOf(session) {
      const mirror = session && mirrors.get(session)
      return server.address + (mirror ? `#${mirror.name.session}` : '')
    },
    close() {
      sessions.watch = undefined
      publish()
      audience.close()
      server.close()
    },
  }
}
