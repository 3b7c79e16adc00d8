import { describe, expect, it, onTestFinished } from 'vitest'
import { say } from '../../scripts/dsh/script.ts'
import { Host } from '../support/host.ts'
import { scenario } from '../support/scenario.ts'
import { editJob } from '../support/sighted/editor.ts'
import { filesOf, toolsFor, type Job } from '../support/sighted/job.ts'
import { FINISHED, sightedModel } from '../support/sighted/model.ts'
import { retryJob } from '../support/sighted/retrier.ts'
import { surveyJob } from '../support/sighted/surveyor.ts'
import { FOLDER } from '../support/sighted/view.ts'

async function stockHost(options) {
  const host = await new Host({ ...options, config: null }).boot()
  onTestFinished(() => host.close())
  return host
}

async function pluginHost(options) {
  const { host } = await scenario(options)
  // The scenario's own chat has no folder. It stays blank, so the host stores nothing to reopen.
  host.chats.pop()
  return host
}

/** Has the job done within `limit` requests, checks its files, and gives the number of requests. */
async function expectDone(boot, job: Job, plans: boolean, limit: number): Promise<number> {
  const files = filesOf(job.files)
  const host = await boot({ tools: toolsFor(job, files), invariants: false })
  const chat = await host.open({ meta: { cwd: FOLDER } })
  const model = sightedModel(job.worker, plans ? job.tasks : undefined)
  await chat.say(job.orders.join('\n'), [...Array(limit).fill(model), say(`Not finished in ${limit} requests.`)])
  expect(chat.replies.filter((reply) => reply.startsWith('Error: '))).toEqual([])
  expect(chat.logged('assistant/message').at(-1).data.message.content).toEqual([{ type: 'text', text: FINISHED }])
  expect(files).toEqual(filesOf({ ...job.files, ...job.changed }))
  return chat.requests.length
}

/** Tests each shape of a job, with a seed of its own. */
function finishes(jobOf, plans: boolean, shapes: object[]): void {
  it.each(shapes.map((shape, at) => [shape, at + 1] as const))(
    `finishes %j ${plans ? 'with' : 'without'} a plan, in at most twice the requests`,
    async (shape, seed) => {
      const job = jobOf(seed, shape)
      await expectDone(pluginHost, job, plans, 2 * (await expectDone(stockHost, job, plans, 500)))
    },
  )
}

describe('a model that reads whichever files it cannot see', () => {
  const shapes = [
    { count: 3, size: 4000 },
    { count: 8, size: 20_000 },
    { count: 16, size: 4000 },
    { count: 20, size: 2000 },
    { count: 35, size: 600 },
    { count: 40, size: 6000, batch: 4 },
    { count: 60, size: 4000 },
  ]
  finishes(surveyJob, false, shapes)
  finishes(surveyJob, true, [...shapes, { count: 12, size: 8000, stage: 4 }, { count: 45, size: 3000, stage: 15 }])
})

describe('a model that edits from what it sees', () => {
  const shapes = [
    { count: 1, size: 8000, changes: 25 },
    { count: 3, size: 12_000, changes: 10 },
    { count: 6, size: 3000, changes: 40, output: 8000 },
    { count: 25, size: 4000, changes: 50 },
  ]
  for (const plans of [false, true]) finishes(editJob, plans, shapes)
})

describe('a model that retries a command unless it sees that it failed', () => {
  const shapes = [
    { targets: 1, ways: 2, trail: 30 },
    { targets: 1, ways: 8, trail: 12 },
    { targets: 3, ways: 3, trail: 10, size: 8000 },
    { targets: 2, ways: 5, trail: 3, size: 20_000 },
  ]
  for (const plans of [false, true]) finishes(retryJob, plans, shapes)
})
