/**
 * Makes each call of a Code Mode program see the moves before it, and each move the calls before it. The host starts a
 * queued call while it is still logging the result of the last one, and the plugin knows only what is in the log.
 */

import type { Context } from '@deepseek-ai/cordis'
import { isOwnTool } from '../protocol/contract.ts'
import { decode } from './decode.ts'
import { onLogEvent } from './session.ts'

const keyOf = (sessionId: string | undefined, callId: string): string => `${sessionId} ${callId}`

export function keepLogOrder(ctx: Context): void {
  /** The inner calls that have no logged result yet. The plugin's own overlap no other call. */
  const unlogged = new Map<
    string,
    PromiseWithResolvers<void> & { readonly sessionId: string; readonly isOwn: boolean }
  >()
  /** What the inner calls that started meanwhile wait for. */
  const held = new Map<string, Promise<unknown>>()

  onLogEvent(ctx, ({ id: sessionId }, event) => {
    const entry = event.type.includes('-dispatch') ? decode(event) : undefined
    if (entry?.type === 'call') {
      const key = keyOf(sessionId, entry.call.id)
      const isOwn = isOwnTool(entry.call.name)
      const earlier = [...unlogged.values()].filter((call) => call.sessionId === sessionId && (isOwn || call.isOwn))
      if (earlier.length > 0) held.set(key, Promise.all(earlier.map(({ promise }) => promise)))
      unlogged.set(key, { ...Promise.withResolvers<void>(), sessionId, isOwn })
    }
    if (entry?.type === 'result') {
      const key = keyOf(sessionId, entry.id)
      unlogged.get(key)?.resolve()
      unlogged.delete(key)
      held.delete(key)
    }
    // A result that the host failed to log must not hold up a later program.
    if (event.type === 'step/end')
      for (const [key, call] of unlogged) if (call.sessionId === sessionId) unlogged.delete(key)
  })
  ctx.on('tools/pre-execute', ({ agent, callId }, next) => held.get(keyOf(agent?.id, callId))?.then(next) ?? next())
  ctx.effect(() => () => unlogged.forEach(({ resolve }) => resolve()))
}
