import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { create, done, say, tasksOf } from '../../scripts/dsh/script.ts'
import { labelOf } from '../../src/host/own-message.ts'
import { PLUGIN } from '../../src/protocol/contract.ts'
import { occurrences } from '../support/requests.ts'
import { converse, modelPlaying, read, sharedHome, workspace } from './support.ts'

const home = sharedHome()

/** The nodes in the order that they finish, with the file that each step reads. */
const NODES = { 'g1.1.1': 'a', 'g1.1.2': 'b', 'g1.1': '', 'g1.2.1': 'c', 'g1.2.2': 'd', 'g1.2': '', g1: '' }
const IDS = Object.keys(NODES)
const workOn = (ids) => ids.flatMap((id) => [...(NODES[id] ? [read(NODES[id])] : []), done(id)])
const SCRIPT = [create(tasksOf(2, 2)), ...workOn(IDS)]

/** One kill after each reply but the first, a seeded number of milliseconds after it is sent. */
const DELAYS = await fc.sample(fc.noBias(fc.nat(30)), { seed: 7, numRuns: SCRIPT.length - 1 })
const MOMENTS = DELAYS.map((delay, index) => [delay, index + 1])

/** Returns the session's id, and the number of nodes whose `done` the model had seen accepted. */
async function killDsh(delay, after, cwd) {
  const model = await modelPlaying([
    ...SCRIPT.map((reply, index) => () => {
      if (index === after) setTimeout(() => running.child.kill('SIGKILL'), delay)
      return reply
    }),
    () => new Promise<never>(() => {}),
  ])
  const running = home().start(['Do the work.'], { config: { enabled: true }, cwd, env: model.env })
  expect(await running.ended).toMatchObject({ signal: 'SIGKILL' })
  const answered = SCRIPT.slice(0, model.requests.length - 1)
  const accepted = answered.filter(({ calls }) => calls![0].name === 'tree_task_done').length
  return { sessionId: model.requests[0].sessionId, accepted }
}

const finishedIn = (status) => IDS.filter((id) => status.includes(`${id} [done]`))

/** A model that does what is left of the plan, going by the summaries that it sees. */
function* finishing() {
  let rest
  yield (request) => {
    const told = wireText({ messages: request.messages.filter(({ role }) => role === 'user') })
    rest = workOn(IDS.slice(IDS.findLastIndex((id) => told.includes(`result of ${id};`)) + 1))
    return rest.shift() ?? say('Nothing is left.')
  }
  yield* rest
}

describe('a session whose dsh was killed', () => {
  it.each(MOMENTS)('%i ms after reply %i reopens where it was, and folds each node once', async (delay, after) => {
    const cwd = workspace()
    const { sessionId, accepted } = await killDsh(delay, after, cwd)
    const lines = ['/task-tree', 'Go on.', '/task-tree']
    const { replies, events, texts, seen, stderr } = await converse(home(), lines, finishing(), { sessionId, cwd })
    const [before, atLast] = replies.map(({ text }) => finishedIn(text))
    expect(before).toEqual(IDS.slice(0, before.length))
    expect([accepted, accepted + 1]).toContain(before.length)
    expect(texts[0]).toContain('Go on.')

    expect(atLast).toEqual(IDS)
    const folded = events.flatMap(({ type, data }) => {
      const label = type === 'user/message' ? labelOf(data) : undefined
      return label?.kind === 'summary' ? label.nodes : []
    })
    expect(folded).toEqual(IDS)
    expect(seen).not.toMatch(/<<\w>>|result of g1\./)
    expect(['Do the work.', 'Go on.', 'result of g1;'].map((part) => occurrences(seen, part))).toEqual([1, 1, 1])
    expect(stderr).not.toContain(`${PLUGIN}:`)
  })
})
