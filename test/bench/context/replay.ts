/** Replays one trace through the real DSH core, under one arm. */

import { isDeepStrictEqual } from 'node:util'
import Pruner from '@deepseek-ai/dsh-compaction-tool-result-pruner'
import { isOwnTool } from '../../../src/protocol/contract.ts'
import { Host } from '../../support/host.ts'
import { messageText } from '../../support/requests.ts'
import type { Arm } from './arms.ts'
import { filler, WORK_TOOLS } from './filler.ts'
import { headerOf, Ledger, type Bill } from './ledger.ts'
import { todoPlanner, treePlanner } from './planners.ts'
import { Player } from './player.ts'
import type { Trace } from './trace.ts'

export const FIXED_PREFIX = 32_000
const SUMMARY = 13_300

export interface Run {
  bills: Bill[]
  rereads: number
  /** The person's messages, and how many of them the context no longer holds word for word at the end. */
  written: number
  lost: number
  /** Requests with a call or a result that lacks its partner. */
  invalid: number
}

function boot(arm: Partial<Arm>, padding: number, run = (_callId): string => '') {
  const names = [...Object.values(WORK_TOOLS), 'todo_write']
  return new Host({
    config: arm.config ?? null,
    tools: Object.fromEntries(names.map((name) => [name, (_args, { callId }) => run(callId)])),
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
async function paddingNeeded(): Promise<number> {
  const host = await boot({}, 1)
  const chat = await host.open()
  await chat.say('Hello.')
  await host.close()
  return 1 + FIXED_PREFIX - headerOf(chat.requests[0]).length
}

/** A refused move or a fault would make the figures those of another session than the trace's. */
function assertFaithful(host: Host, chat): void {
  const own = new Set(chat.logged('tool/call').flatMap(({ data }) => (isOwnTool(data.name) ? data.callId : [])))
  const refusals = chat
    .logged('tool/result')
    .map(({ data }) => data.message)
    .filter(({ source, content }) => content[0].isError && own.has(source.callId))
  const [fault] = [...refusals.map(messageText), ...host.warnings]
  if (fault) throw new Error(`The replay went wrong: ${fault}`)
}

/** `watch` sees each billed request. */
export async function replay(trace: Trace, arm: Arm, watch = (_request, _ledger: Ledger): void => {}): Promise<Run> {
  const player = new Player(trace, arm.config ? treePlanner() : todoPlanner())
  const ledger = new Ledger()
  const host = await boot(arm, await paddingNeeded(), (callId) => player.run(callId))
  const { model } = host
  model.contextWindow = arm.window ?? model.contextWindow
  model.summary = filler(SUMMARY)
  model.onRequest = () => {}
  model.onAnswer = (request, blocks) => {
    if (player.finished) return
    player.answered(blocks)
    ledger.record(request, blocks)
    watch(request, ledger)
  }
  try {
    const chat = await host.open()
    await player.play(chat)
    assertFaithful(host, chat)
    const inView = new Map(chat.session.deriveMessages().map(({ id, content }) => [id, content]))
    const lost = player.written.filter(({ id, content }) => !isDeepStrictEqual(inView.get(id), content))
    const { rereads, written } = player
    return { bills: ledger.bills, rereads, written: written.length, lost: lost.length, invalid: model.faults.length }
  } finally {
    await host.close()
  }
}
