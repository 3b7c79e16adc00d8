import { join } from 'node:path'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import * as fc from 'fast-check'
import { describe, expect, it, onTestFinished } from 'vitest'
import { labelOf } from '../../src/host/note.ts'
import { Chat } from '../support/chat.ts'
import { Host } from '../support/host.ts'
import { occurrences } from '../support/requests.ts'
import { create, done, tasksOf, work } from '../../scripts/dsh/script.ts'
import { modelPlaying, read, sharedHome, workspace } from './support.ts'

const home = sharedHome()

/** The nodes in the order that they finish, with the file that each step reads. */
const NODES = { 'g1.1.1': 'a', 'g1.1.2': 'b', 'g1.1': '', 'g1.2.1': 'c', 'g1.2.2': 'd', 'g1.2': '', g1: '' }
const IDS = Object.keys(NODES)
const SCRIPT = [create(tasksOf(2, 2)), ...IDS.flatMap((id) => [...(NODES[id] ? [read(NODES[id])] : []), done(id)])]

/** One kill after each reply but the first, a seeded number of milliseconds after it is sent. */
const DELAYS = await fc.sample(fc.noBias(fc.nat(30)), { seed: 7, numRuns: SCRIPT.length - 1 })
const MOMENTS = DELAYS.map((delay, index) => [delay, index + 1])

/** Returns the session's id, and the number of nodes whose `done` the model had seen accepted. */
async function killDsh(delay, after) {
  const model = await modelPlaying([
    ...SCRIPT.map((reply, index) => () => {
      if (index === after) setTimeout(() => running.child.kill('SIGKILL'), delay)
      return reply
    }),
    () => new Promise<never>(() => {}),
  ])
  const running = home().start(['Do the work.'], { config: { enabled: true }, cwd: workspace(), env: model.env })
  expect(await running.ended).toMatchObject({ signal: 'SIGKILL' })
  const answered = SCRIPT.slice(0, model.requests.length - 1)
  const accepted = answered.filter(({ calls }) => calls![0].name === 'tree_task_done').length
  return { sessionId: model.requests[0].sessionId, accepted }
}

async function reopen(sessionId) {
  const host = await new Host({
    setup: (ctx) => ctx.plugin(Persistence, { root: join(home().path, 'sessions') }),
  }).boot()
  onTestFinished(() => host.close())
  return new Chat(host, await host.resume(sessionId))
}

async function finishedIn(chat) {
  const { text } = await chat.command()
  return IDS.filter((id) => text.includes(`${id} [done]`))
}

describe('a session whose dsh was killed', () => {
  it.each(MOMENTS)('%i ms after reply %i reopens where it was, and folds each node once', async (delay, after) => {
    const { sessionId, accepted } = await killDsh(delay, after)
    const chat = await reopen(sessionId)
    const finished = await finishedIn(chat)
    expect(finished).toEqual(IDS.slice(0, finished.length))
    expect([accepted, accepted + 1]).toContain(finished.length)
    expect(chat.requests).toEqual([])

    const rest = IDS.slice(finished.length).flatMap((id) => [...(NODES[id] ? [work(NODES[id])] : []), done(id)])
    await chat.say('Go on.', rest)
    expect(await finishedIn(chat)).toEqual(IDS)
    const folded = chat.logged('user/message').flatMap(({ data }) => {
      const label = labelOf(data)
      return label?.kind === 'summary' ? label.nodes : []
    })
    expect(folded).toEqual(IDS)
    expect(chat.seen).not.toMatch(/<<\w>>|result of g1\./)
    expect(['Do the work.', 'Go on.', 'result of g1;'].map((part) => occurrences(chat.seen, part))).toEqual([1, 1, 1])
    expect([chat.host.model.faults, chat.host.warnings]).toEqual([[], []])
  })
})
