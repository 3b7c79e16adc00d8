/**
 * Lets DSH 0.1 log a Stop that cuts a `fetch` short. Node's `fetch` puts a `stack` on the reason of an abort.
 * The host logs that very object as the turn's ending, refuses it as no plain JSON, and leaves the turn with no end.
 */

import type { Context } from '@deepseek-ai/cordis'
import { onLogEvent, type Session } from './session.ts'

/** Takes the `stack` off again as the host logs the end of the step or compaction, just ahead of the turn's. */
export function keepStopsLoggable(ctx: Context): void {
  const signals = new WeakMap<Session, AbortSignal>()
  ctx.on('agent/pre-step', ({ agent, signal }, next) => (signals.set(agent.session, signal), next()), { prepend: true })
  onLogEvent(ctx, (session) => {
    const signal = signals.get(session)
    if (signal?.aborted) Reflect.deleteProperty(Object(signal.reason) as object, 'stack')
  })
}
