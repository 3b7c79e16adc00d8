import { describe, expect, it } from 'vitest'
import { ownMessagesIn, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import {
  call,
  create,
  done,
  plan,
  program,
  recall,
  status,
  tasksOf,
  together,
  update,
  work,
} from '../../scripts/dsh/script.ts'

const REFUSED = 'Refused (checkpoint)'
const toCheckpoint = [create(tasksOf(1, 0)), done('g1.1.1')]
const times = (count, reply) => Array.from({ length: count }, () => reply)
const passing = ['ask_user_question', 'exit_plan_mode', 'report', 'structured_output', 'job_output', 'job_kill', 'lsp']
const tools = Object.fromEntries([...passing, 'bash'].map((name) => [name, () => 'ran']))

describe.each(['native', 'code'] as const)('the gate in %s mode', (mode) => {
  const played = (replies) => (mode === 'code' ? replies.map((reply) => program(reply)) : replies)

  it('refuses work, names the ways out, and opens when the model takes one', async () => {
    const { chat } = await scenario({ mode })
    await chat.say('Start.', played([...toCheckpoint, work('a'), plan('g1.1', ['Verify']), work('b')]))
    expect(chat.replies[2]).toMatch(/Refused \(checkpoint\).*g1\.1.*tree_task_done.*add a step.*tree_task_drop/)
    expect(chat.replies[4]).toContain('<<b>>')
  })

  it('passes our tools, the handover and job tools and checkpointAllow, but no shell call', async () => {
    const { chat } = await scenario({ mode, tools, config: { checkpointAllow: ['lsp'] } })
    const allowed = [
      update('g1.1', { check: 'make test' }),
      status(),
      recall({ query: 'x' }),
      ...passing.map((name) => call(name)),
    ]
    await chat.say('Start.', played([...toCheckpoint, ...allowed, call('bash', { command: 'make test' })]))
    expect(chat.replies.map((reply) => reply.includes(REFUSED))).toEqual([...times(allowed.length + 2, false), true])
  })

  it('judges the calls after done in the same response', async () => {
    const { chat } = await scenario({ mode })
    await chat.say('Start.', played([create(tasksOf(1)), together(work('before'), done('g1.1.1'), work('after'))]))
    expect(chat.replies.join()).toContain('<<before>>')
    expect(chat.replies.at(-1)).toContain(REFUSED)
  })

  it('counts the refusals of one response as one, so that the model reads them', async () => {
    const { chat } = await scenario({ mode })
    const code = `await tools.tree_task_done({ id: 'g1.1.1', result: 'Done.' })
      await Promise.all([1, 2, 3, 4, 5].map((tag) => tools.work({ tag, size: 10 })))`
    const burst =
      mode === 'code'
        ? call('run_code', { code, description: 'Read' })
        : together(done('g1.1.1'), ...times(5, work('a')))
    await chat.say('Start.', [...played([create(tasksOf(1, 0))]), burst])
    expect(chat.requests).toHaveLength(3)
    expect(chat.seen).toContain(REFUSED)
    expect(chat.endings).toEqual(['completed'])
  })

  it('shows a call that adds a step and lets work pass in the same response', async () => {
    const { chat } = await scenario({ mode })
    const followsRefusal = (request) => {
      const [, args] = /tree_task_plan (\{.*?\}\]\})/.exec(requestText(request).replaceAll('\\"', '"'))!
      return played([together(call('tree_task_plan', JSON.parse(args)), work('b'))])[0]
    }
    await chat.say('Start.', [...played([...toCheckpoint, work('a')]), followsRefusal])
    expect(chat.seen).toContain('<<b>>')
  })

  it('hands control back after five refused responses in a row, and says why', async () => {
    const { host, chat } = await scenario({ mode, config: { autoContinue: true } })
    await chat.say('Start.', played([...toCheckpoint, ...times(4, work('a')), status(), ...times(9, work('a'))]))
    expect(chat.requests).toHaveLength(2 + 4 + 1 + 5)
    expect(chat.endings).toEqual(['blocked'])
    expect(chat.session.deriveMessages().at(-1).source.summary).toContain('5 responses in a row were refused')
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining('5 responses in a row were refused')])
    expect((await chat.command()).text).toContain('Paused: 5 responses in a row were refused')
    expect((await chat.command('done g1.1 Good enough.')).kind).toBe('success')
    await chat.say('Carry on.', played([work('b')]))
    expect(chat.seen).toContain('<<b>>')
  })
})

describe('the gate', () => {
  it('stays open after the person writes, until the tree next changes', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', toCheckpoint)
    await chat.say('Look at the log first.', [work('a')])
    await host.restart()
    await chat.notify([work('b'), update('g1.2', { title: 'New' }), work('c')])
    expect(chat.replies.slice(2).map((reply) => reply.includes(REFUSED))).toEqual([false, false, false, true])
  })

  it("is not opened by another plugin's message", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', toCheckpoint)
    await chat.notify([work('a')])
    expect(chat.replies.at(-1)).toContain(REFUSED)
  })

  it('is advice only when checkpointGate is off', async () => {
    const { chat } = await scenario({ config: { checkpointGate: false } })
    await chat.say('Start.', [...toCheckpoint, work('a')])
    expect(chat.replies[1]).toContain('checkpoint of task g1.1')
    expect(chat.replies[2]).toContain('<<a>>')
  })

  it('does not engage, nor does continuation, where a preset hides our tools; one notice says so', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', toCheckpoint)
    for (const tag of ['a', 'b']) {
      await host.restart({ config: { autoContinue: true } })
      chat.agent.ctx.tools.restrict({ allow: ['work'] })
      await chat.notify([work(tag)])
      expect(chat.replies.at(-1)).toContain(`<<${tag}>>`)
    }
    expect(chat.endings).toHaveLength(3)
    expect(ownMessagesIn(chat.requests.at(-1), 'notice').map(({ source }) => source.summary)).toEqual([
      expect.stringContaining('hides its tools'),
    ])
    expect((await chat.command()).text).toContain('hides the task tree tools')
  })

  it('never reaches another session or a subagent, even one forked from this session', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', toCheckpoint)
    await host.mount({ autoContinue: true })
    const others = [
      await host.open(),
      await host.open({ meta: { origin: 'subagent' } }),
      await chat.fork(undefined, { origin: 'subagent' }),
    ]
    for (const other of others) {
      await other.notify([work('free'), status()], 'Your task.')
      expect(other.replies.slice(-2)).toEqual([
        expect.stringContaining('<<free>>'),
        expect.stringContaining('There is no plan'),
      ])
      expect(other.requests).toHaveLength(3)
    }
  })
})
