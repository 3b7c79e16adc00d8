import { describe, expect, it } from 'vitest'
import { fromPerson, fromPlugin } from '../support/chat.ts'
import { during } from '../support/moments.ts'
import { occurrences } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { create, done, say, status, tasksOf, work } from '../../scripts/dsh/script.ts'

const calledByPlugin = (depth) =>
  /\/src\/host\//.test(
    new Error().stack
      .split('\n')
      .slice(2, 2 + depth)
      .join()
      .replaceAll(/[^,]*node_modules\/@deepseek-ai\/dsh[^]*/g, ''),
  )

/** Makes one method or getter of the host throw, `times` times, when the plugin itself uses it. */
function sabotage(target, name, { getter = false, times = 1, when = (..._args) => true } = {}) {
  let owner = target
  while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner)
  const original = Object.getOwnPropertyDescriptor(owner, name)
  const state = { thrown: 0 }
  function broken(...args) {
    if (state.thrown < times && when(...args) && calledByPlugin(4)) {
      state.thrown += 1
      throw new Error('sabotage')
    }
    return original[getter ? 'get' : 'value'].apply(this, args)
  }
  Object.defineProperty(target, name, {
    configurable: true,
    ...(getter ? { get: broken } : { value: broken, writable: true }),
  })
  return state
}

const service = (host, name) => host.ctx.reflect.store[host.ctx.root[Symbol.for('cordis.isolate')][name]].value

const HOST_CALLS = {
  'reading the log': ({ chat }) => sabotage(chat.session, 'events', { getter: true }),
  'reading the surface': ({ chat }) => sabotage(chat.session, 'surface', { getter: true }),
  'logging a price': ({ chat }) => sabotage(chat.session, 'append', { when: (type) => type === 'compaction/prune' }),
  'logging a summary': ({ chat }) => sabotage(chat.session, 'append', { when: (type) => type === 'user/message' }),
  'the token meter': ({ host }) => sabotage(service(host, 'tokenMeter'), 'estimateMessage'),
  'looking up a tool': ({ host }) => sabotage(service(host, 'tools'), 'get'),
  'looking up an agent': ({ host }) => sabotage(service(host, 'agents'), 'get'),
  'listing goals': ({ host }) => sabotage(service(host, 'goals'), 'get'),
  'listing jobs': ({ host }) => sabotage(service(host, 'jobs'), 'list'),
  'queueing a turn': ({ chat }) => sabotage(chat.agent, 'followup'),
  'cancelling a turn': ({ chat }) => sabotage(chat.agent, 'cancel'),
  'reading the inbox': ({ chat }) => sabotage(chat.agent.inbox, 'nextTurn', { getter: true }),
  'putting a message back': ({ chat }) => sabotage(chat.agent.inbox, 'prepend'),
  'withdrawing a message': ({ chat }) => sabotage(chat.agent.inbox, 'remove'),
}

async function setup(ctx) {
  for (const name of ['goal', 'jobs-local']) await ctx.plugin((await import(`@deepseek-ai/dsh-${name}`)).default)
}

describe('a host call that throws once', () => {
  it.each(Object.keys(HOST_CALLS))('in %s fails no turn, loses no message, and is reported once', async (name) => {
    const { host, chat } = await scenario({ config: { autoContinue: true, maxAutoRounds: 1 }, setup })
    const broken = HOST_CALLS[name]({ host, chat })
    const interrupt = during(host, () => {
      chat.agent.inject(fromPlugin('A job ended.'))
      chat.agent.followup(fromPerson('Use SQLite.'))
      return chat.command('pause')
    })
    await chat.say('Start.', [create(tasksOf(3)), work('a'), done('g1.1.1'), work('b'), say('One done.')])
    await chat.say('On.', [interrupt])
    await chat.command('resume')
    await chat.agent.whenIdle()
    await chat.say('Finish.', [done('g1.1.2'), status()])

    expect(broken.thrown).toBe(1)
    expect(chat.endings).not.toContain('error')
    for (const words of ['Start.', 'Use SQLite.', 'A job ended.', 'Finish.'])
      expect(occurrences(chat.seen, words)).toBe(1)
    expect(chat.seen).not.toContain('<<')
    expect(chat.seen).not.toMatch(/^\[Task tree notice, not from the person\]$/m)
    expect(chat.replies.at(-1)).toContain('g1.1.3 [current]')
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining('sabotage')])
    expect((await chat.command()).text).toMatch(/Fault while .*: sabotage/)
  })
})

describe('a fault in a tool', () => {
  it('fails only that call, and is reported', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create([{ title: 'A', check: 'make' }])])
    sabotage(service(host, 'tools'), 'get', { when: (name) => name === 'bash' })
    expect(await chat.ask(done('g1.1'))).toContain('sabotage')
    expect(chat.endings).not.toContain('error')
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining('fault while running a tool: sabotage')])
  })
})

describe('a fold that always fails', () => {
  it('leaves the work and the result in view, and is reported once', async () => {
    const { host, chat } = await scenario()
    sabotage(chat.session, 'append', { times: Infinity, when: (type) => type === 'user/message' })
    await chat.say('Start.', [create(tasksOf(3)), work('a'), done('g1.1.1'), work('b'), done('g1.1.2'), say('Fine.')])
    expect(chat.seen.match(/<<\w>>|result of g[\d.]+/g)).toEqual([
      '<<a>>',
      'result of g1.1.1',
      '<<b>>',
      'result of g1.1.2',
    ])
    expect(chat.endings).toEqual(['completed'])
    expect(host.warnings.splice(0)).toHaveLength(1)
  })
})

describe('200 sessions at once', () => {
  it("never see one another's tree", async () => {
    const { host } = await scenario()
    const chats = await Promise.all(Array.from({ length: 200 }, () => host.open()))
    const scriptOf = (at) => [
      create(tasksOf(1 + (at % 2)), { title: `mark${at}.` }),
      work(`mark${at}.`),
      done('g1.1.1', `mark${at}.`),
      work('next'),
      status(),
    ]
    await Promise.all(chats.map((chat, at) => chat.say('Start.', scriptOf(at))))
    for (const [at, chat] of chats.entries()) {
      expect(new Set(chat.seen.match(/mark\d+/g))).toEqual(new Set([`mark${at}`]))
      expect(chat.seen).not.toContain('<<mark')
      expect(chat.replies[3].includes('Refused (checkpoint)')).toBe(at % 2 === 0)
    }
  })
})
