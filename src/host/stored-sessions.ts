/** Reads sessions from the host's own store. It never writes, and takes no lock. */

import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { LogEvent } from './decode.ts'
import { isSubagent, type Session } from './session.ts'

type Header = Session['header']
type Log = { readonly events: readonly LogEvent[] }

/** DSH 0.1.0 lists headers and has `readFrom`; later hosts wrap each header, and have `open`. */
interface Store {
  list(): Promise<readonly (Header | { readonly header: Header })[]>
  locate?(header: Header): { readonly path?: string } | undefined
  readFrom?(id: string, from: number): Promise<Log & { readonly meta: Header }>
  open?(id: string, access: 'read'): Promise<{ header: Header; read(): Promise<Log>; close(): Promise<void> }>
}

export interface StoredSession {
  readonly id: string
  /** No event in its log is later, as far as the store tells. In milliseconds since 1970. */
  readonly usedUntil: number
  /** None for a subagent's session. Fails for a log that the host cannot read. */
  readonly events: () => Promise<readonly LogEvent[]>
}

type Listed = Omit<StoredSession, 'events'>

/** A file's time is that of a coarser clock. */
const CLOCK_SLACK = 20

const isPersons = (header: Header, cwd: string): boolean => header.cwd === cwd && !isSubagent({ header })

const storeOf = (ctx: Context): Store | undefined => ctx.get('sessionPersistence') as Store | undefined

export const loadedSession = (ctx: Context, id: string): Session | undefined =>
  ctx.get('sessions')?.get(id as Session['id'])

/** A stored log, or none if it is not `wanted`. Fails for one that the host lacks or cannot read. */
export async function storedEventsOf(
  ctx: Context,
  id: string,
  wanted: (header: Header) => boolean = () => true,
): Promise<readonly LogEvent[]> {
  const store = storeOf(ctx)
  const handle = await store?.open?.(id, 'read')
  if (!handle) {
    const log = await store?.readFrom?.(id, 0)
    return log && wanted(log.meta) ? log.events : []
  }
  try {
    return wanted(handle.header) ? (await handle.read()).events : []
  } finally {
    await handle.close()
  }
}

const idOf = (name: string): string =>
  name.replace(/~([\dA-F]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))

/**
 * The store's `list` opens every session of every folder, and does not say when one was last used. The store that DSH
 * ships keeps a folder's sessions side by side, so where the own log lies in that way, its neighbours are the list.
 */
async function neighboursOf(store: Store, header: Header): Promise<Listed[] | undefined> {
  const own = store.locate?.(header)?.path
  if (!own || idOf(basename(dirname(own))) !== header.id) return undefined
  const folder = dirname(dirname(own))
  const dated = (await readdir(folder).catch(() => [])).map(async (name) => {
    // A log of an earlier format has another name.
    const stats = await stat(join(folder, name, basename(own))).catch(() => stat(join(folder, name)).catch(() => {}))
    return { id: idOf(name), usedUntil: (stats?.mtimeMs ?? 0) + CLOCK_SLACK }
  })
  return Promise.all(dated)
}

async function listedIn(store: Store, cwd: string): Promise<Listed[]> {
  const headers = (await store.list()).map((listed) => ('header' in listed ? listed.header : listed))
  return headers.filter((header) => isPersons(header, cwd)).map(({ id, createdAt }) => ({ id, usedUntil: createdAt }))
}

/** The sessions that began in this one's folder, from the one last used. */
export async function otherSessionsOf(ctx: Context, { header }: Session): Promise<StoredSession[]> {
  const [store, cwd] = [storeOf(ctx), header.cwd]
  if (!store || cwd === undefined) return []
  return ((await neighboursOf(store, header)) ?? (await listedIn(store, cwd)))
    .filter(({ id }) => id !== header.id)
    .toSorted((a, b) => b.usedUntil - a.usedUntil)
    .map((listed) => ({ ...listed, events: () => storedEventsOf(ctx, listed.id, (other) => isPersons(other, cwd)) }))
}
