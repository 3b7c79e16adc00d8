/** Sessions with folded outputs, and readers of what recall replies. */

import { expect } from 'vitest'
import { call, create, done, tasksOf, work } from '../../scripts/dsh/script.ts'
import { scenario } from './scenario.ts'

/** A tool whose reply is the text that the test has put at `outputs[at]`. */
export const showing = (outputs) => ({ show: ({ at }) => outputs[at] })
export const show = (at) => call('show', { at })

/** The best hit of a search reply. */
export function bestHit(reply) {
  const [, ref, offset, excerpt] = /^(\S+) .* at offset (\d+):\n {2}(.*)$/m.exec(reply) ?? []
  return { ref, offset: Number(offset), excerpt }
}

export const pageText = (reply) => reply.slice(reply.indexOf('\n') + 1)

/** Runs recall through the host's tool registry, without a turn for each call. */
export async function recallNow(chat, args) {
  const { signal } = new AbortController()
  const exec = { callId: 'probe', name: 'tree_task_recall', arguments: args, agent: chat.agent, signal }
  const [{ text }] = (await chat.host.ctx.tools.execute(exec)).content
  expect(text.length).toBeLessThanOrEqual(8000)
  return text
}

export async function readWhole(chat, ref) {
  let text = ''
  for (let offset = 0; !Number.isNaN(offset);) {
    const reply = await recallNow(chat, { ref, offset })
    expect(reply.isWellFormed()).toBe(true)
    text += pageText(reply)
    offset = Number(/^.*the same call with offset (\d+)/.exec(reply)?.[1])
  }
  return text
}

export async function foldedChat(outputs) {
  const { chat } = await scenario({ tools: showing(outputs) })
  await chat.say('Start.', [create(tasksOf(2)), ...outputs.map((_, at) => show(at)), work('padding'), done('g1.1.1')])
  return chat
}
