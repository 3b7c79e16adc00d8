import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Mirror } from '../../src/ui/inspector/mirror.ts'
import { KEPT_TRANSITIONS } from '../../src/ui/inspector/protocol.ts'
import { Host } from '../support/host.ts'
import { get, inspect, phasesOf, until, watch } from '../support/inspector.ts'
import { requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, done, drop, plan, program, say, tasksOf, update, work } from '../../scripts/dsh/script.ts'

const JOB = [
  create(tasksOf(2, 1)),
  work('a'),
  done('g1.1.1'),
  drop('g1.1.2'),
  work('refused at the checkpoint'),
  done('g1.1'),
  say('Half way.'),
]
const AFTER_JOB = {
  g1: 'active',
  'g1.1': 'finished',
  'g1.1.1': 'finished',
  'g1.1.2': 'dropped',
  'g1.2': 'active',
  'g1.2.1': 'current',
}
const eventsOf = (view, actor) =>
  view.transitions.filter((transition) => transition.actor === actor).map(({ event }) => event.type)

describe('the stream', () => {
  it('gives a live viewer every event, with the states before and after it', async () => {
    const { chat } = await scenario()
    const view = (await watch(await inspect(chat))).picture.latest!
    await chat.say('Go.', JOB)
    await until(() => expect(eventsOf(view, 'auto-continue').at(-1)).toBe('turnEnded'))

    expect(phasesOf(view)).toEqual(AFTER_JOB)
    expect(view.focus).toBe('g1.2.1')
    expect(eventsOf(view, 'auto-continue')).toEqual(expect.arrayContaining(['turnStarted', 'gateRefused']))
    const task = view.transitions.filter(
      ({ actor, from, to }) => actor === 'g1.1' && JSON.stringify(from) !== JSON.stringify(to),
    )
    expect(task.map(({ event, to }) => [event.type, to.value])).toEqual([
      ['activate', { open: { executing: 'delegating' } }],
      ['childrenChanged', { open: { executing: { checkpoint: 'gated' } } }],
      ['complete', 'done'],
    ])
    expect(task.at(-1)!.actions).toEqual(['recordOutcome', 'fold', 'notifyParent'])
  })

  it('gives a late viewer the same picture as one who was there all along', async () => {
    const { chat } = await scenario()
    const address = await inspect(chat)
    const early = await watch(address)
    await chat.say('Go.', [...JOB.slice(0, -1), plan('g1', ['More'], 'g1.2'), drop('g1'), create(tasksOf(1))])
    const late = await watch(address)
    await until(() => expect(late.picture.latest!.focus).toBe('g2.1.1'))
    await until(() => expect(late.picture.latest).toEqual(early.picture.latest))
    expect(late.picture.latest!.actors.join(' ')).toBe(
      'auto-continue g1 g1.1 g1.1.1 g1.1.2 g1.3 g1.2 g1.2.1 g2 g2.1 g2.1.1',
    )
  })

  it('shows sessions from disk that nothing has touched, loaded before the viewer or after it', async () => {
    const { host, chat } = await scenario()
    const other = await host.open()
    await other.say('Go.', JOB)
    await other.command('stop')
    await chat.say('Hello.')
    await host.restart()
    const { picture } = await watch(await inspect(chat))
    expect(phasesOf(picture.sessions.get(2))).toEqual(AFTER_JOB)
    expect(picture.sessions.get(2)!.run.value).toMatchObject({ permission: { rounds: 'stopped' } })

    await other.handle.dispose()
    other.handle = await host.resume(other.id)
    await until(() => expect(phasesOf(picture.sessions.get(3))).toEqual(AFTER_JOB))
    expect([...picture.sessions.values()].map(({ loaded }) => loaded)).toEqual([true, false, true])
  })

  it("keeps sessions apart: a fork has its parent's plan, and a subagent has none", async () => {
    const { chat } = await scenario()
    await chat.say('Go.', JOB)
    const { picture } = await watch(await inspect(chat))
    const fork = await chat.fork()
    await chat.fork(undefined, { origin: 'subagent' })
    await fork.command('drop g1')
    await until(() => expect(phasesOf(picture.sessions.get(2)).g1).toBe('dropped'))

    expect(phasesOf(picture.sessions.get(1))).toEqual(AFTER_JOB)
    expect(picture.sessions.get(3)).toMatchObject({ subagent: true, nodes: new Map() })
    expect((await inspect(fork)).hash).toBe('#2')
  })

  it('shows no plan for a fork that turns out to be a subagent', async () => {
    const { chat } = await scenario()
    await chat.say('Go.', JOB)
    const { picture } = await watch(await inspect(chat))
    const { session } = await chat.fork()
    session.append('subagent/descriptor', {})
    await until(() => expect(picture.sessions.get(3)).toMatchObject({ loaded: true, nodes: new Map() }))
    expect(picture.sessions.get(2)!.loaded).toBe(false)
  })

  it.each(['native', 'code'] as const)(
    'carries no words of the person, the model or a tool, in %s mode',
    async (mode) => {
      const { host } = await scenario({ mode, tools: { write: () => 'SECRET reply' } })
      const chat = await host.open({ sessionId: 'SECRET-session' })
      const address = await inspect(chat)
      const early = await watch(address)
      const wording = { title: 'SECRET title', detail: 'SECRET detail' }
      const calls = [
        create([{ ...wording, steps: [wording, { ...wording, check: 'SECRET check' }] }], wording),
        call('write', { file_path: '/SECRET/path', content: 'SECRET content' }),
        update('g1.1', wording),
        plan('g1', [wording]),
        done('g1.1.1', 'SECRET result'),
        drop('g1.1.2', 'SECRET reason'),
      ]
      await chat.say('SECRET request', [...(mode === 'code' ? [program(...calls)] : calls), say('SECRET answer')])
      await chat.command('done g1.1 SECRET words')
      await until(() => expect(phasesOf(early.picture.latest)['g1.1']).toBe('finished'))
      expect(early.text + (await watch(address)).text).not.toMatch(/secret/i)
    },
  )

  it('sends a move in a plan of 10,000 nodes at the size of the move, and keeps a bounded history', async () => {
    const { chat } = await scenario()
    const address = await inspect(chat)
    const watcher = await watch(address)
    const view = watcher.picture.latest!
    await chat.say('Go.', [create(tasksOf(...Array(100).fill(99)))])
    await until(() => expect(view.nodes.size).toBe(10_001))

    watcher.text = ''
    await chat.command('done g1.1.1 Done.')
    await until(() => expect(view.focus).toBe('g1.1.2'))
    expect(watcher.text.length).toBeLessThan(10_000)

    await chat.command('reset')
    await until(() => expect(phasesOf(view)['g1.100.99']).toBe('dropped'))
    const late = await watch(address)
    expect(phasesOf(late.picture.latest)).toEqual(phasesOf(view))
    expect(late.messages[0]).toMatchObject({ sessions: [{ transitions: { length: KEPT_TRANSITIONS } }] })
  })

  it('lets go of a session that the host unloads', async () => {
    const { host, chat } = await scenario()
    const address = await inspect(chat)
    const whole = vi.spyOn(Mirror.prototype, 'whole')
    const other = await host.open()
    const mirror = new WeakRef(whole.mock.contexts[0] as object)
    whole.mockRestore()
    await other.say('Go.', JOB)
    host.chats.pop()
    await other.handle.dispose()

    setFlagsFromString('--expose-gc')
    await until(() => {
      runInNewContext('gc')()
      expect(mirror.deref() === undefined).toBe(true)
    })
    expect([...(await watch(address)).picture.sessions.keys()]).toEqual([1])
  })
})

describe('watching', () => {
  /** All that the model is sent in a run with continued rounds, a pause and a resume. */
  async function run(prepare) {
    const host = await new Host({ config: { autoContinue: true, maxAutoRounds: 2 } }).boot()
    onTestFinished(() => host.close())
    await prepare(await host.open())
    const chat = await host.open()
    await chat.say('Go.', [...JOB, work('b'), say('More?'), say('Nothing.')])
    await chat.command('pause')
    chat.script([done('g1.2.1'), done('g1.2'), done('g1')])
    await chat.command('resume')
    await chat.agent.whenIdle()
    const sent = chat.requests.map((request) => requestText(request))
    return { host, outcome: { sent, endings: chat.endings, log: chat.session.events.map(({ type }) => type) } }
  }

  it.each([
    ['a viewer', async (chat) => watch(await inspect(chat))],
    ['a viewer that reads nothing', async (chat) => (await watch(await inspect(chat))).response.pause()],
    ['a viewer that is gone', async (chat) => (await watch(await inspect(chat))).response.destroy()],
  ])('changes nothing with %s', async (_, prepare) => {
    const [plain, watched] = [await run(() => {}), await run(prepare)]
    expect(plain.outcome.sent.at(-1)).toContain('result of g1;')
    expect(watched.outcome).toEqual(plain.outcome)
    expect(watched.host.warnings).toEqual([])
  })

  it.each(['takeChange', 'whole'] as const)('changes nothing when the inspector fails in %s', async (method) => {
    const plain = await run(() => {})
    const broken = vi.spyOn(Mirror.prototype, method).mockImplementation(() => {
      throw new Error('broken')
    })
    onTestFinished(() => broken.mockRestore())
    const watched = await run(async (chat) => watch(await inspect(chat)))
    expect(watched.outcome).toEqual(plain.outcome)
    await until(() => expect(watched.host.warnings.join()).toContain('fault while inspecting: broken'))
  })
})

describe('starting and stopping', () => {
  it('starts one viewer however often it is asked', async () => {
    const { chat } = await scenario()
    const addresses = await Promise.all([inspect(chat), inspect(chat)])
    expect(new Set([...addresses, await inspect(chat)].map(String)).size).toBe(1)
  })

  it('starts with the plugin and prints its address when `inspect` is on', async () => {
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => printed.mockRestore())
    const host = await new Host({ config: { inspect: true } }).boot()
    onTestFinished(() => host.close())
    await until(() => expect(printed).toHaveBeenCalledOnce())
    const [, address] = /^dsh-tree-task-machine inspector: (\S+)$/.exec(printed.mock.calls[0][0])!
    expect((await watch(address)).messages).toEqual([{ type: 'picture', sessions: [] }])
  })

  it('sends its last events and closes with the plugin, and has another token next time', async () => {
    const { host, chat } = await scenario()
    const address = await inspect(chat)
    const { picture, messages } = await watch(address)
    await chat.say('Go.', JOB)
    await host.mount()
    await until(() => expect(messages.at(-1)).toEqual({ type: 'closed' }))
    expect(phasesOf(picture.latest)).toEqual(AFTER_JOB)
    await expect(get(address)).rejects.toThrow('ECONNREFUSED')
    expect((await inspect(chat)).pathname).not.toBe(address.pathname)
  })
})
