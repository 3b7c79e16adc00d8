/** Reads and writes a session's log on any known host. */

import type { Context } from '@deepseek-ai/cordis'
import type { Message } from '@deepseek-ai/dsh-llm'
import type { Session, SurfaceOp } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-token-meter'
import type { LogEvent } from './decode.ts'
import type { Placed } from './entry.ts'
import { messageOf, type OwnMessage } from './own-message.ts'

export type { Session }

const NEWEST_FORMAT = 4

/** The readers that hosts have had. The change came within format 0, so they are told apart by feature. */
interface Readers {
  readonly snapshotEvents?: (from?: number) => readonly LogEvent[]
  readonly events?: readonly LogEvent[]
  readonly inheritedEventCount?: number
}

export const formatOf = (session: Session): number => session.header.version

/** Whether messages may be written. On an unknown format a bad write can fail late and damage the session. */
export const isWritable = (session: Session): boolean => formatOf(session) <= NEWEST_FORMAT

/** Whether a session does an errand for another: a subagent's, or on later hosts a side question's. */
export const isSubagent = ({ header }: Pick<Session, 'header'>): boolean =>
  ['subagent', 'side'].includes(header.origin ?? '')

/** Where the session's own plan starts: a subagent leaves out what it inherited, and a person's fork does not. */
export const firstOwnSeq = (session: Session): number =>
  isSubagent(session) ? ((session as Readers).inheritedEventCount ?? session.header.seedLength ?? 0) : 0

/** The seq that the next event will get. */
export const endOfLog = (session: Session): number => session.seq

/** The events from a seq on, or `undefined` on a host that offers no way to read them. */
export function eventsFrom(session: Session, from: number): readonly LogEvent[] | undefined {
  const readers: Readers = session
  if (readers.snapshotEvents) return readers.snapshotEvents(from)
  return from === 0 ? readers.events : readers.events?.slice(from)
}

/** The seqs of the messages in the model's context, in the order that it reads them. */
export const surfaceOf = (session: Session): readonly number[] => session.surface.nodes

export function appendMessage(session: Session, own: OwnMessage): void {
  session.append('user/message', messageOf(own, formatOf(session)), { surfaceOp: 'append' })
}

/** Puts a message in the place of adjacent messages, and tells the host's token meter what left. */
export function replaceWithMessage(ctx: Context, session: Session, range: readonly Placed[], own: OwnMessage): void {
  const seqs = range.map(({ seq }) => seq)
  const [start, end] = [seqs[0], seqs.at(-1)]
  if (start === undefined || end === undefined) return
  const meter = ctx.get('tokenMeter')
  const priceOf = ({ content, tokens }: Placed): number => meter?.estimateMessage({ content } as Message) ?? tokens
  const shadowedTokenCount = range.reduce((sum, message) => sum + priceOf(message), 0)
  const format = formatOf(session)
  const message = messageOf(own, format)
  const surfaceOp = { op: 'replace', ...(format >= 3 ? { startSeq: start, endSeq: end } : { start, end }) } as SurfaceOp
  // The meter reads a price only from the event directly before the replace.
  session.append('compaction/prune', { shadowedRange: { start, end }, shadowedSeqs: seqs, shadowedTokenCount })
  session.append('user/message', message, { surfaceOp, sourceEventSeqs: seqs })
}

/** Calls `listener` with each event as it is logged. It must not append to the session. */
export function onLogEvent(ctx: Context, listener: (session: Session, event: LogEvent, seq: number) => void): void {
  ctx.on('session/event', (session, event) => listener(session, event, event.seq))
}
