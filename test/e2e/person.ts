/** A Cordis plugin that types messages and commands into the real dsh, whose headless profile takes only one task. */

import { once } from 'node:events'
import { writeFileSync } from 'node:fs'

export const inject = ['agentDefaultModel', 'agents', 'commands', 'sessionPersistence', 'sessions']

const dismissed = once(process, 'bystander-leaves')

/** Keeps the process alive until the bystander leaves. */
async function stay() {
  const timer = setInterval(() => {}, 1000)
  await dismissed
  clearInterval(timer)
}

/** Types these lines into one session, and gives what became of it. */
async function talk(ctx, lines, sessionId?) {
  const agentOptions = ctx.agentDefaultModel.currentSelection()
  const fresh = { sessionId: `session-${crypto.randomUUID()}`, meta: { cwd: process.cwd() }, agentOptions }
  const { agent } = await (sessionId
    ? ctx.agents.resume({ resumeSessionId: sessionId, agentOptions })
    : ctx.agents.create(fresh))
  const replies: object[] = []
  for (const text of lines) {
    if (text === 'Stay') await stay()
    else if (text.startsWith('/'))
      replies.push((await ctx.commands.execute(agent, text, [], new AbortController().signal)).result)
    else
      agent.followup({
        id: crypto.randomUUID(),
        role: 'user',
        content: [{ type: 'text', text }],
        source: { kind: 'user' },
      })
    await agent.whenIdle()
  }
  const { session } = agent
  await ctx.sessions.flush(session)
  const events = session.snapshotEvents?.() ?? session.events
  return { sessionId: session.id, format: session.header.version, replies, events }
}

async function type(ctx, { sessionId, talks, report }) {
  await ctx.get('loader').await()
  const sessions: object[] = []
  for (const lines of talks) sessions.push(await talk(ctx, lines, sessionId))
  writeFileSync(report, JSON.stringify(sessions))
  ctx.get('appExit')(0)
}

export function apply(ctx, config) {
  type(ctx, config).catch((error) => {
    console.error(error)
    ctx.get('appExit')(1)
  })
}
