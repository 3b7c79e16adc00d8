/** The host on which a recording is replayed: the real DSH core, with a fixed prefix and tools that give recorded results. */

import Pruner from '@deepseek-ai/dsh-compaction-tool-result-pruner'
import { Host } from '../../support/host.ts'
import type { Arm } from './arms.ts'
import { headerOf } from './ledger.ts'
import { filler } from './planners.ts'
import { FIXED_PREFIX } from './shares.ts'

const SUMMARY = 13_300

/** What the host's own `todo_write` logs and replies. */
function writeTodos({ todos }, { agent }): string {
  agent.session.append('todo/write', { todos })
  const count = (wanted: string): number => todos.filter(({ status }) => status === wanted).length
  return `Updated todo list: ${count('pending')} pending, ${count('in_progress')} in progress, ${count('completed')} completed.`
}

function boot(arm: Partial<Arm>, tools: string[], padding: number, run = (_callId): string => '') {
  return new Host({
    config: arm.config ?? null,
    tools: {
      ...Object.fromEntries(tools.map((name) => [name, (_args, { callId }) => run(callId)])),
      todo_write: writeTodos,
    },
    invariants: false,
    compaction: arm.window ? {} : undefined,
    async setup(ctx) {
      ctx.systemPrompt.section({ name: 'fixed', order: 0, text: 'x'.repeat(padding) })
      // DSH's own profiles mount the pruner beside compaction.
      if (arm.window) await ctx.plugin(Pruner)
      await arm.setup?.(ctx)
    },
  }).boot()
}

/** The section's length that brings the bare host's system prompt and tool list to the fixed size. */
async function paddingFor(tools: string[]): Promise<number> {
  const host = await boot({}, tools, 1)
  const chat = await host.open()
  await chat.say('Hello.')
  await host.close()
  return 1 + FIXED_PREFIX - headerOf(chat.requests[0]).length
}

const paddings = new Map<string, number>()

/** Boots a host on which `run` answers each call of these tools. */
export async function stageFor(arm: Arm, names: Iterable<string>, run: (callId: string) => string): Promise<Host> {
  const tools = [...new Set(['read', ...names])].toSorted()
  if (!paddings.has(tools.join())) paddings.set(tools.join(), await paddingFor(tools))
  const host = await boot(arm, tools, paddings.get(tools.join())!, run)
  host.model.contextWindow = arm.window ?? host.model.contextWindow
  host.model.summary = filler(SUMMARY)
  host.model.onRequest = () => {}
  return host
}
