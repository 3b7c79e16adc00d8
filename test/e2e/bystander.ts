/** A Cordis plugin through which a test acts as the person while a turn of the real dsh runs. See `bystander` in support.ts. */

import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

export const inject = ['agents', 'commands']

export function apply(ctx, { socket, approvals }) {
  async function act(line) {
    const agent = ctx.agents.list().findLast(({ session }) => session.header.origin !== 'subagent')
    if (line === 'Panel')
      return JSON.stringify(ctx.get('sessionProjections').snapshot(agent.session).values.taskTreeRun)
    if (line === 'Leave') return void setImmediate(() => process.emit('bystander-leaves' as never))
    if (line === 'Stop') return agent.cancel({ kind: 'user' }, { keepInbox: true })
    return (await ctx.commands.execute(agent, line, [], new AbortController().signal)).result.text
  }
  const server = createServer(
    (request, response) =>
      void text(request)
        .then(act)
        .then((reply) => response.end(reply)),
  )
  server.listen(socket).unref()
  ctx.effect(() => () => server.close())
  if (!approvals) return
  ctx.on('tools/pre-execute', ({ name }, next) => (name === 'bash' ? { kind: 'ask' } : next()))
  const answers = [...approvals]
  ctx.on('approval/request', async () => answers.shift(), { prepend: true })
}
