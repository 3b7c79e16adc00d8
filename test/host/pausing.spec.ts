import Jobs from '@deepseek-ai/dsh-jobs-local'
import { setImmediate } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { during } from '../support/moments.ts'
import { scenario } from '../support/scenario.ts'
import { create, program, say, tasksOf, together, work } from '../../scripts/dsh/script.ts'

const plan = create(tasksOf(2))

async function watched(options = {}) {
  const { host, chat } = await scenario({ setup: (ctx) => ctx.plugin(Jobs), ...options })
  /** What the panel is sent, and the line of `/task-tree`. */
  async function look() {
    await setImmediate()
    const { pausing, waitsFor } = host.ctx.sessionProjections.snapshot(chat.session).values.taskTreeRun
    return { pausing, waitsFor, line: (await chat.command()).text.split('\n').at(-1) }
  }
  /** Each starts something, and gives the function that ends it. */
  const start = {
    job(owner = chat) {
      const { promise, resolve } = Promise.withResolvers()
      const cancel = () => resolve({ status: 'killed' })
      host.ctx.jobs.attachController('test')
      host.ctx.jobs.start({ kind: 'bash', label: 'make', owner: owner.agent, run: () => ({ done: promise, cancel }) })
      return async () => cancel()
    },
    async subagent(parent = chat) {
      const child = await host.open({ meta: { origin: 'subagent', parentSession: parent.id } })
      const report = Promise.withResolvers()
      const running = child.say('Your task.', [() => report.promise])
      return () => (report.resolve(say('Report.')), running)
    },
  }
  return { host, chat, look, start }
}

const AT_REST = { pausing: false, waitsFor: [], line: expect.stringMatching(/^Paused by you\./) }

describe('a pause', () => {
  it.each(['native', 'code'] as const)('waits for every call of the response in hand, in %s mode', async (mode) => {
    const { host, chat, look } = await watched({ mode })
    const atOnce = mode === 'code' ? program : together
    const seen = []
    const pause = during(host, async () => seen.push((await chat.command('pause')).text))
    await chat.say('Start.', [
      atOnce(plan),
      atOnce(
        pause,
        work('a'),
        during(host, async () => seen.push(await look())),
      ),
    ])
    const line = 'Pausing: waiting for the calls of the latest response. /task-tree resume takes that back.'
    expect(seen).toEqual([line, { pausing: true, waitsFor: ['calls'], line }])
    expect(await look()).toEqual(AT_REST)
  })

  it('waits for a response, and for a retry of one that failed', async () => {
    const { host, chat, look } = await watched()
    const seen = []
    host.ctx.on('agent/request-error', async ({ agent, turn, step }) => {
      agent.session.append('llm/retry', { turn, step })
      seen.push(await look())
      return { kind: 'retry' }
    })
    const failWhilePausing = async () => {
      await chat.command('pause')
      seen.push(await look())
      return { error: 'SERVER' }
    }
    await chat.say('Start.', [plan, failWhilePausing, work('a')])
    expect(seen).toEqual([
      { pausing: true, waitsFor: ['response'], line: expect.stringContaining("waiting for the model's response") },
      { pausing: true, waitsFor: ['retry'], line: expect.stringContaining('waiting for a retry') },
    ])
    expect(await look()).toEqual(AT_REST)
  })

  it('waits for a subagent and a job, each until it ends', async () => {
    const { chat, look, start } = await watched()
    await chat.say('Start.', [plan])
    const [endJob, endSubagent] = [start.job(), await start.subagent()]
    expect((await chat.command('pause')).text).toMatch(/^Pausing: waiting for a subagent and a background job\./)
    expect(await look()).toMatchObject({ pausing: true, waitsFor: ['subagent', 'job'] })
    await endSubagent()
    expect(await look()).toMatchObject({ pausing: true, waitsFor: ['job'] })
    await endJob()
    expect(await look()).toEqual(AT_REST)
    expect([chat.requests.length, chat.agent.inbox.hasPending]).toEqual([2, false])
  })

  it("waits for what a resting subagent has left running, and not for another session's", async () => {
    const { host, chat, look, start } = await watched()
    await chat.say('Start.', [plan])
    await chat.command('pause')
    const [child, other] = [
      await host.open({ meta: { origin: 'subagent', parentSession: chat.id } }),
      await host.open(),
    ]
    for (const each of [child, other]) await each.say('Hello.')
    start.job(other)
    const endGrandchild = await start.subagent(child)
    expect(await look()).toMatchObject({ pausing: true, waitsFor: ['subagent'] })
    await endGrandchild()
    expect(await look()).toEqual(AT_REST)
  })

  it('waits for nothing in a fork or after a restart, which no job outlives', async () => {
    const { host, chat, look, start } = await watched()
    await chat.say('Start.', [plan])
    start.job()
    await chat.command('pause')
    expect(await look()).toMatchObject({ pausing: true })
    const fork = await chat.fork()
    await setImmediate()
    expect(host.ctx.sessionProjections.snapshot(fork.session).values.taskTreeRun.pausing).toBe(false)
    await host.restart()
    expect(await look()).toEqual(AT_REST)
  })

  it('tells the truth in a session with no plan, and logs nothing for it', async () => {
    const { chat, start } = await watched()
    await chat.say('Hello.')
    const splices = chat.logged('agent/inbox/spliced').length
    start.job()
    expect((await chat.command('pause')).text).toMatch(/^Pausing: waiting for a background job\./)
    expect(chat.logged('agent/inbox/spliced')).toHaveLength(splices)
  })
})

describe('a stop', () => {
  it('lets the turn go on, and then waits for a subagent, which may wake the model', async () => {
    const { host, chat, look, start } = await watched({ config: { autoContinue: true } })
    const seen = []
    let endSubagent
    const stop = during(host, async () => {
      endSubagent = await start.subagent()
      seen.push((await chat.command('stop')).text, await look())
    })
    await chat.say('Start.', [plan, stop, work('a')])
    expect(seen).toEqual([
      expect.stringContaining('The running turn goes on'),
      { pausing: false, waitsFor: [], line: expect.stringMatching(/^Working\./) },
    ])
    const line = expect.stringMatching(/^Pausing: waiting for a subagent, whose end wakes the model unless/)
    expect(await look()).toEqual({ pausing: true, waitsFor: ['subagent'], line })
    await endSubagent()
    expect(await look()).toMatchObject({ pausing: false, line: expect.stringMatching(/^Auto-continue is stopped/) })
  })
})

describe('a run that is neither paused nor stopped', () => {
  it('says what it waits for between turns, and logs nothing of jobs that end within a turn', async () => {
    const { host, chat, look, start } = await watched()
    await chat.say('Start.', [plan, during(host, () => start.job()())])
    expect(JSON.stringify(chat.session.events)).not.toContain('task-tree:record')
    const endSubagent = await start.subagent()
    const line = expect.stringMatching(/^Waiting for a subagent\./)
    expect(await look()).toEqual({ pausing: false, waitsFor: ['subagent'], line })
    await endSubagent()
  })
})
