import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import Goals from '@deepseek-ai/dsh-goal'
import Jobs from '@deepseek-ai/dsh-jobs-local'
import { describe, expect, it, onTestFinished } from 'vitest'
import { fromPerson, fromPlugin } from '../support/chat.ts'
import { atTurnStopping, during } from '../support/moments.ts'
import { messageText, ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario, scratchFolder } from '../support/scenario.ts'
import { call, create, done, program, say, tasksOf, work } from '../../scripts/dsh/script.ts'

const continuing = (config = {}, options = {}) => scenario({ config: { autoContinue: true, ...config }, ...options })
const rounds = (chat) => chat.logged('user/message').filter(({ data }) => data.id.startsWith('task-tree:round'))
const why = async (chat) => (await chat.command()).text.split('\n').at(-1)
const stopsAfterEach = (...ids) => ids.flatMap((id) => [done(id), say(`Finished ${id}.`)])
const lastWords = (request) => messageText(request.messages.at(-1))

async function resume(chat, script = []) {
  chat.script(script)
  await chat.command('resume')
  await chat.agent.whenIdle()
}

describe('auto-continue', () => {
  it('carries a model that stops after every node to the end, naming each next action', async () => {
    const { chat } = await continuing()
    await chat.say('Start.', [create(tasksOf(2, 0)), ...stopsAfterEach('g1.1.1', 'g1.1.2', 'g1.1', 'g1.2', 'g1')])
    expect(rounds(chat).map(({ data }) => messageText(data))).toMatchSnapshot()
    expect(chat.endings).toEqual(Array(5).fill('completed'))
  })

  it('is off by default', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), say('Planned.')])
    expect(chat.requests).toHaveLength(2)
    expect(await why(chat)).toContain('autoContinue is off')
  })

  it('halts at the cap until the person writes', async () => {
    const { host, chat } = await continuing({ maxAutoRounds: 2 })
    await chat.say('Start.', [create(tasksOf(9)), ...stopsAfterEach('g1.1.1', 'g1.1.2', 'g1.1.3', 'g1.1.4')])
    expect(rounds(chat)).toHaveLength(2)
    await host.restart()
    expect(await why(chat)).toContain('Halted: the limit on continued rounds')
    await chat.say('More.', stopsAfterEach('g1.1.4', 'g1.1.5', 'g1.1.6', 'g1.1.7'))
    expect(rounds(chat)).toHaveLength(4)
  })

  it('sends one round to a model that only talks', async () => {
    const { chat } = await continuing()
    await chat.say('Start.', [create(tasksOf(2)), say('I need the password.'), say('I need the password.')])
    await chat.notify()
    expect(rounds(chat)).toHaveLength(1)
    expect(await why(chat)).toContain('made no tool call')
  })

  it.each([
    [{ error: 'CONTEXT_WINDOW_EXCEEDED' }, 'error', 'the last turn failed'],
    [{ error: 'AUTH' }, 'error', 'the last turn failed'],
    [{ error: 'RATE_LIMIT' }, 'error', 'the last turn failed'],
    [{ text: 'Cut of', truncated: true }, 'max-tokens', 'token limit'],
  ])('halts after %j', async (reply, ending, reason) => {
    const { chat } = await continuing()
    await chat.say('Start.', [create(tasksOf(2)), reply])
    expect(chat.endings).toEqual([ending])
    expect(await why(chat)).toContain(reason)
    await chat.say('Try again.')
    expect(rounds(chat)).toHaveLength(1)
  })

  it.each(['followup', 'steer'])(
    "lets a person's %s that arrives after the round was queued go first",
    async (send) => {
      const { host, chat } = await continuing({ maxAutoRounds: 1 })
      atTurnStopping(host, () => chat.agent[send](fromPerson('Wait, use SQLite.')))
      await chat.say('Start.', [create(tasksOf(2)), say('Planned.')])
      expect(lastWords(chat.requests[2])).toBe('Wait, use SQLite.')
      expect(ownMessagesIn(chat.requests[2], 'round')).toEqual([])
      expect(rounds(chat)).toHaveLength(1)
    },
  )

  it("lets a person's message go first that arrives after the round was claimed", async () => {
    const { host, chat } = await continuing({ maxAutoRounds: 1 })
    const off = host.ctx.on('system-prompt/assemble', (_assembly, _context, next) => {
      if (chat.endings.length === 1) {
        off()
        chat.agent.followup(fromPerson('Wait, use SQLite.'))
      }
      return next()
    })
    await chat.say('Start.', [create(tasksOf(2)), say('Planned.')])
    expect(lastWords(chat.requests[2])).toBe('Wait, use SQLite.')
    expect(ownMessagesIn(chat.requests[2], 'round')).toEqual([])
  })

  it('takes back a queued round when another plugin makes the turn go on', async () => {
    const { host, chat } = await continuing()
    atTurnStopping(host, () => chat.agent.steer(fromPlugin('A hook says: keep going.')))
    await chat.say('Start.', [create(tasksOf(0)), say('Planned.'), done('g1.1'), done('g1'), say('Done.')])
    expect(chat.endings).toEqual(['completed'])
  })

  it('takes back a queued round when the plugin unloads', async () => {
    const { host, chat } = await continuing()
    atTurnStopping(host, () => host.mount(null))
    await chat.say('Start.', [create(tasksOf(2)), say('Planned.')])
    expect(chat.requests).toHaveLength(2)
    expect(chat.agent.inbox.hasPending).toBe(false)
  })

  it.each([
    ['Plan mode', (_ctx, agent) => agent.session.append('plan/mode', { active: true })],
    ["DSH's own goal", (ctx, agent) => ctx.goals.create(agent, { objective: 'Ship it.' })],
    [
      'a background job',
      (ctx, agent) => {
        const { promise, resolve } = Promise.withResolvers()
        ctx.jobs.attachController('test')
        ctx.jobs.start({
          kind: 'bash',
          label: 'make',
          owner: agent,
          run: () => ({ done: promise, cancel: () => resolve({ status: 'killed' }) }),
        })
      },
    ],
  ])('stands aside while this is active: %s', async (reason, start) => {
    const { host, chat } = await continuing({}, { setup: (ctx) => Promise.all([ctx.plugin(Goals), ctx.plugin(Jobs)]) })
    await chat.say('Start.', [create(tasksOf(2)), during(host, () => start(host.ctx, chat.agent)), say('Waiting.')])
    expect(rounds(chat)).toEqual([])
    expect(await why(chat)).toContain(reason)
  })

  it('stands aside while a subagent of the session is running', async () => {
    const { host, chat } = await continuing()
    const child = await host.open({ meta: { origin: 'subagent', parentSession: chat.id } })
    const report = Promise.withResolvers()
    const running = child.say('Your task.', [() => report.promise])
    await chat.say('Start.', [create(tasksOf(2)), say('Waiting.')])
    expect(rounds(chat)).toEqual([])
    report.resolve(say('Report.'))
    await running
    await chat.say('On.')
    expect(rounds(chat)).toHaveLength(1)
  })

  it('never continues a subagent, even one with a plan of its own', async () => {
    const { host } = await continuing()
    const child = await host.open({ meta: { origin: 'subagent' } })
    await child.say('Your task.', [create(tasksOf(2)), say('Report.')])
    expect(child.requests).toHaveLength(2)
  })
})

describe('Stop', () => {
  it.each(['while streaming', 'during a tool', 'with a round queued'])(
    '%s is followed by no request',
    async (moment) => {
      const { host, chat } = await continuing()
      if (moment === 'with a round queued') atTurnStopping(host, () => chat.stop())
      const second = {
        'while streaming': () => (chat.stop(), work('a')),
        'during a tool': during(host, () => chat.stop()),
      }[moment]
      await chat.say('Start.', [create(tasksOf(2)), second ?? say('Planned.')])
      expect(chat.requests).toHaveLength(2)
      expect(chat.agent.inbox.hasPending).toBe(false)
      await host.restart()
      expect(await why(chat)).toContain('you pressed Stop')
      await chat.say('What happened?', [work('look'), say('This.')])
      expect(rounds(chat)).toEqual([])
      await chat.say('Go on.', stopsAfterEach('g1.1.1'))
      expect(rounds(chat)).toHaveLength(1)
    },
  )

  it.each(['the model', 'a tool'])('during a fetch by %s is logged, and holds after a restart', async (fetcher) => {
    const { host, chat } = await continuing()
    const server = createServer(() => chat.stop()).listen(0, '127.0.0.1')
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    const neverAnswered = ({ signal }): Promise<never> =>
      fetch(`http://127.0.0.1:${Object(server.address()).port}`, { signal }) as never
    host.addTool('download', (_, exec) => neverAnswered(exec))
    await chat.say('Start.', [create(tasksOf(2)), fetcher === 'a tool' ? call('download') : neverAnswered])
    expect(chat.endings).toEqual(['aborted'])
    await host.restart()
    await chat.say('What happened?')
    expect([rounds(chat), await why(chat)]).toEqual([[], expect.stringContaining('you pressed Stop')])
  })

  it('before the first byte of a response holds like any other in a log that has no ending for it', async () => {
    const { host, chat } = await continuing({}, { invariants: false })
    const abortedFetch = async () => {
      await host.mount(null)
      // This is what Node's fetch does to the reason of an abort, and it makes the host refuse its own event.
      const reason = { kind: 'user' }
      chat.agent.cancel(reason, { keepInbox: true })
      Error.captureStackTrace(reason)
      return say('Never read.')
    }
    await chat.say('Start.', [create(tasksOf(2)), abortedFetch])
    expect(chat.endings).toEqual([])
    await host.mount()
    expect(await why(chat)).toMatch(/^Auto-continue is off because you pressed Stop/)
    await chat.say('What happened?')
    expect(rounds(chat)).toEqual([])
    await chat.say('Again.', [abortedFetch])
    await host.mount()
    await resume(chat)
    expect(rounds(chat)).toHaveLength(1)
  })

  it('as a command holds across restarts and messages, until resume', async () => {
    const { host, chat } = await continuing()
    atTurnStopping(host, () => chat.command('stop'))
    await chat.say('Start.', [create(tasksOf(3)), say('Planned.')])
    expect(chat.requests).toHaveLength(2)
    await host.restart()
    await chat.command('pause')
    await chat.say('Do one.', stopsAfterEach('g1.1.1'))
    expect(rounds(chat)).toEqual([])
    await resume(chat, stopsAfterEach('g1.1.2'))
    expect(rounds(chat)).toHaveLength(2)
  })
})

describe('a pause', () => {
  it('lets the running tool finish, ends the turn, and holds across a restart until resume', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), during(host, () => chat.command('pause'))])
    expect(chat.replies.at(-1)).toBe('slow tool finished')
    await host.restart()
    await chat.notify()
    expect(chat.requests).toHaveLength(2)
    expect(await why(chat)).toContain('Paused by you')
    await resume(chat, [work('a')])
    expect(occurrences(requestText(chat.requests[2]), 'A job ended.')).toBe(1)
    expect(lastWords(chat.requests[2])).toContain('step g1.1.1')
    expect(chat.endings).toEqual(['blocked', 'blocked', 'completed'])
  })

  describe.each(['followup', 'steer'])("with a person's %s", (send) => {
    const write = (chat) => chat.agent[send](fromPerson('Use SQLite.'))

    it('just before it sends that message, and then holds', async () => {
      const { host, chat } = await continuing()
      await chat.say('Start.', [
        create(tasksOf(2)),
        during(host, () => (write(chat), chat.command('pause'))),
        work('a'),
        work('b'),
      ])
      expect(chat.requests.slice(2).map(lastWords)).toEqual(['Use SQLite.'])
      expect(await why(chat)).toContain('Paused by you')
    })

    it('just after it sends that message at once, and is over', async () => {
      const { host, chat } = await scenario()
      const pauseThenWrite = during(host, async () => (await chat.command('pause'), write(chat)))
      await chat.say('Start.', [create(tasksOf(2)), pauseThenWrite, work('a'), say('Fine.')])
      expect(lastWords(chat.requests[2])).toBe('Use SQLite.')
      expect(chat.endings.at(-1)).toBe('completed')
    })
  })

  it('is taken back by a resume before the turn has ended', async () => {
    const { host, chat } = await scenario()
    const undecided = during(host, async () => (await chat.command('pause'), chat.command('resume')))
    await chat.say('Start.', [create(tasksOf(2)), undecided, say('Fine.')])
    expect(chat.endings).toEqual(['completed'])
  })
})

describe('resume', () => {
  it.each([
    ['step g1.1.1', [create(tasksOf(1))]],
    ['task g1.1', [create(tasksOf(0))]],
    ['checkpoint of goal g1', [create(tasksOf(0)), done('g1.1')]],
  ])('wakes an idle agent at %s, once', async (action, script) => {
    const { host, chat } = await scenario()
    await chat.say('Start.', script)
    await resume(chat)
    expect(lastWords(chat.requests.at(-1))).toContain(action)
    expect(await why(chat)).toMatch(/^Waiting\./)
    await host.restart()
    await chat.command()
    expect(chat.endings).toHaveLength(2)
  })

  it('wakes nobody when no work is left', async () => {
    const { chat } = await continuing()
    await chat.say('Start.', [create(tasksOf(0)), done('g1.1'), done('g1')])
    await resume(chat)
    expect(chat.endings).toHaveLength(1)
  })
})

describe.each(['native', 'code'] as const)('in %s mode', (mode) => {
  const played = (reply) => (mode === 'code' ? program(reply) : reply)

  it.each([
    ["the goal's done", [create(tasksOf(0)), done('g1.1')], done('g1')],
    ['a call with no plan', [], work('a')],
  ])('resume gets the answer that a pause during %s held back, once', async (_, before, last) => {
    const { host, chat } = await scenario({ mode })
    await chat.say('Start.', [...before.map(played), async () => (await chat.command('pause'), played(last))])
    await host.restart()
    chat.script([say('The final answer.')])
    expect((await chat.command('resume')).text).toBe('Resumed.')
    await chat.agent.whenIdle()
    expect(messageText(chat.session.deriveMessages().at(-1))).toBe('The final answer.')
    await resume(chat)
    expect(chat.endings).toEqual(['blocked', 'completed'])
  })

  it.each([
    ['a halt', () => [{ error: 'AUTH' }]],
    ['Stop', (chat) => [() => (chat.stop(), say('Cut.'))]],
    ['a pause by the gate', () => [done('g1.1'), ...Array(5).fill(work('a'))].map(played)],
  ])('a goal that is imported after %s starts clean', async (_, trouble) => {
    const { host, chat } = await continuing({}, { mode })
    await chat.say('Start.', [played(create(tasksOf(0))), ...trouble(chat)])
    expect(await why(chat)).not.toMatch(/^Waiting/)
    const path = join(scratchFolder(), 'plan.md')
    writeFileSync(path, '# Next\n\n- [ ] Task\n')
    for (const line of ['drop g1', `import ${path}`]) await chat.command(line)
    expect(await why(chat)).toMatch(/^Waiting\. Nothing starts by itself/)
    expect(host.warnings.splice(0).filter((warning) => !warning.includes('Paused:'))).toEqual([])
  })
})
