/** Reads other sessions of the same folder from the host's own store. It never writes, and takes no lock. */

import { stat } from 'node:fs/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { LogEvent } from './decode.ts'
import { isSubagent, type Session } from './session.ts'

type Header = Session['header']
type Events = Promise<{ readonly events: readonly LogEvent[] }>

/** DSH 0.1.0 lists headers and has `readFrom`; later hosts wrap each header, and have `open`. */
interface Store {
  list(): Promise<readonly (Header | { readonly header: Header })[]>
  locate?(header: Header): { readonly path?: string } | undefined
  readFrom?(id: string, from: number): Events
  open?(id: string, access: 'read'): Promise<{ read(): Events; close(): Promise<void> }>
}

export interface StoredSession {
  readonly id: string
  /** No event in its log is later, in milliseconds since 1970. */
  readonly usedUntil: number
  /** Fails for a log that the host cannot read. */
  readonly events: () => Promise<readonly LogEvent[]>
}

/** A file's time is that of a coarser clock. */
const CLOCK_SLACK = 20

async function eventsOf(store: Store, id: string): Promise<readonly LogEvent[]> {
  const handle = await store.open?.(id, 'read')
  try {
    return (await (handle?.read() ?? store.readFrom?.(id, 0)))?.events ?? []
  } finally {
    await handle?.close()
  }
}

/** A header says only when a session began. Its file, where the store has one, says when it was last written. */
async function lastUseOf(store: Store, header: Header): Promise<number> {
  const path = store.locate?.(header)?.path
  const stats = path === undefined ? undefined : await stat(path).catch(() => undefined)
  return stats?.mtimeMs ?? header.createdAt
}

/** The sessions that a person began in this one's folder, from the one last used. */
export async function otherSessionsOf(ctx: Context, { id, header: { cwd } }: Session): Promise<StoredSession[]> {
  const store = ctx.get('sessionPersistence') as Store | undefined
  if (!store || cwd === undefined) return []
  const headers = (await store.list())
    .map((listed) => ('header' in listed ? listed.header : listed))
    .filter((header) => header.cwd === cwd && header.id !== id && !isSubagent({ header }))
  const dated = await Promise.all(headers.map(async (header) => ({ header, used: await lastUseOf(store, header) })))
  return dated
    .toSorted((a, b) => b.used - a.used)
    .map(({ header, used }) => ({
      id: header.id,
      usedUntil: used + CLOCK_SLACK,
      events: () => eventsOf(store, header.id),
    }))
}
