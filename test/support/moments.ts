/** Lets a test act at an exact moment of a turn. */

import { call } from '../../scripts/dsh/script.ts'

/** Adds a tool that runs `action` while the call is under way, and gives the reply that calls it. */
export function during(host, action) {
  const name = `slow_${crypto.randomUUID().slice(0, 8)}`
  host.addTool(name, async (_args, exec) => {
    await action(exec)
    return 'slow tool finished'
  })
  return call(name)
}

/** Runs `action` once, when the turn is about to end and the plugin has had its say. */
export function atTurnStopping(host, action) {
  const off = host.ctx.on('agent/turn-stopping', async () => {
    off()
    await action()
  })
}
