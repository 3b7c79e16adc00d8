/** Replays one recording through the real DSH core, under one arm. */

import { isDeepStrictEqual } from 'node:util'
import type { Chat } from '../../support/chat.ts'
import { messageText } from '../../support/requests.ts'
import type { Arm } from './arms.ts'
import { Detours, type Detour } from './detours.ts'
import { Ledger, type Bill } from './ledger.ts'
import { todoPlanner, treePlanner } from './planners.ts'
import { Player } from './player.ts'
import { stepsOf, type Recording } from './recording.ts'
import { Shares, type Part } from './shares.ts'
import { stageFor } from './stage.ts'
import { varied } from './variants.ts'

/** Plain JSON. */
export interface Run {
  bills: Bill[]
  detours: Detour[]
  shares: Record<Part, number>
  /** The person's messages, and how many of them the context no longer holds word for word at the end. */
  written: number
  lost: number
  /** Requests with half a character, or with a call or a result that lacks its partner. */
  invalid: number
  /** The input tokens that `/task-tree stats` says were saved, in an arm with the plugin. */
  claimed?: number
}

/** A move that stays refused, or a fault, would make the figures those of another session than the recorded one. */
function assertFaithful(chat: Chat, recording: Recording, { resent }: Player): void {
  const recorded = stepsOf(recording).flatMap(({ calls }) => calls.filter((call) => 'throws' in call))
  const expected = new Set(recorded.map(({ result }) => `Error: ${result}`))
  const failures = chat
    .logged('tool/result')
    .filter(({ data, surfaceOp }) => surfaceOp === 'append' && data.message.content[0].isError)
    .filter(({ data }) => !resent.has(data.message.content[0].toolCallId))
    .map(({ data }) => messageText(data.message))
  const [fault] = [...failures.filter((text) => !expected.has(text)), ...chat.host.warnings]
  if (fault) throw new Error(`The replay went wrong: ${fault}`)
}

async function claimOf(chat: Chat): Promise<number> {
  const { text } = await chat.command('stats')
  const [, verb, tokens] = /^Input tokens over .*?(saved|lost) ([\d,]+)/m.exec(text) ?? []
  if (!verb) throw new Error(`The stats name no saving: ${text}`)
  return Number(tokens.replaceAll(',', '')) * (verb === 'lost' ? -1 : 1)
}

/** `watch` sees each billed request. */
export async function replay(original: Recording, arm: Arm, watch = (_request): void => {}): Promise<Run> {
  const recording = arm.variant ? varied(original, arm.variant) : original
  const [detours, ledger, shares] = [new Detours(Boolean(arm.config)), new Ledger(), new Shares()]
  const player = new Player(recording, arm.plans ? treePlanner() : todoPlanner(), detours)
  const tools = stepsOf(recording).flatMap(({ calls }) => calls.map(({ name }) => name))
  const host = await stageFor(arm, tools, (callId) => player.run(callId))
  let claimed: number | undefined
  host.model.onAnswer = (request, blocks) => {
    if (player.finished) return
    player.answered(blocks)
    ledger.record(request, blocks)
    shares.count(request, ledger)
    watch(request)
  }
  try {
    const chat = await host.open()
    await player.play(chat, async () => void (claimed = arm.config && (await claimOf(chat))))
    assertFaithful(chat, recording, player)
    const inView = new Map(chat.session.deriveMessages().map(({ id, content }) => [id, content]))
    return {
      bills: ledger.bills,
      detours: detours.made,
      shares: shares.tokens,
      written: player.written.length,
      lost: player.written.filter(({ id, content }) => !isDeepStrictEqual(inView.get(id), content)).length,
      invalid: host.model.faults.length + ledger.illFormed,
      claimed,
    }
  } finally {
    await host.close()
  }
}
