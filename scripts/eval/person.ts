/** A Cordis plugin that types a job's messages into dsh. They come on stdin, so that no file tells the model what is to come. */

import { rmSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import { labelOf } from '../../src/host/own-message.ts'
import type { Message } from './jobs.ts'

export const inject = ['agentDefaultModel', 'agents']

async function type(ctx): Promise<void> {
  const messages = (await json(process.stdin)) as Message[]
  await ctx.get('loader').await()
  const { agent } = await ctx.agents.create({
    sessionId: `session-${crypto.randomUUID()}`,
    meta: { cwd: process.cwd() },
    agentOptions: ctx.agentDefaultModel.currentSelection(),
  })
  let responses = 0
  let failure: string | undefined
  const rewrites = new Set<string>()

  function send(how: 'followup' | 'steer'): void {
    const { text, removes } = messages.shift()!
    if (removes) rmSync(removes, { recursive: true, force: true })
    responses = 0
    agent[how]({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
  }

  ctx.on('session/event', (session, { type, data, surfaceOp }) => {
    if (session.id !== agent.session.id) return
    if (type === 'turn/end' && data.reason.kind === 'error') failure = data.reason.error?.message ?? 'A turn failed.'
    if (type === 'user/message' && surfaceOp?.op === 'replace') rewrites.add(labelOf(data)?.kind ?? 'compaction')
    if (type !== 'assistant/message') return
    // The runner counts these lines: one for each kind of rewrite that came before a request.
    for (const kind of rewrites) console.log(kind)
    rewrites.clear()
    if (++responses === messages[0]?.after) queueMicrotask(() => send('steer'))
  })

  while (messages.length > 0) {
    send('followup')
    await agent.whenIdle()
    if (failure) throw new Error(failure)
  }
}

export function apply(ctx): void {
  type(ctx).then(
    () => ctx.get('appExit')(0),
    (error: Error) => {
      console.error(error.message)
      ctx.get('appExit')(1)
    },
  )
}
