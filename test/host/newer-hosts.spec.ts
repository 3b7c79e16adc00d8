import { describe, expect, it } from 'vitest'
import { newerHost } from '../support/newer/loop.ts'
import { migrate, systemMessage } from '../support/newer/migrate.ts'
import { NewerSession } from '../support/newer/session.ts'
import { jobTools, playJob } from '../support/recorded-job.ts'
import { occurrences } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, done, program, recall, status, tasksOf, together, work } from '../../scripts/dsh/script.ts'

const inProgram = (...replies) => ({ ...call('run_code'), inner: together(...replies).calls })

describe.each([
  [3, 'eventAt'],
  [3, 'snapshotEvents'],
  [4, 'snapshotEvents'],
])('a stand-in for format %i, read through %s', (format, reader) => {
  it('takes folds, and keeps the system and developer messages inside the work', async () => {
    const host = await newerHost(new NewerSession(format, reader))
    const developer = format >= 4 ? 'A tool was added.' : undefined
    const script = [
      create(tasksOf(1)),
      work('a'),
      { ...work('b'), system: 'A section changed.' },
      { ...work('c'), developer },
    ]
    await host.say('Start.', [...script, done('g1.1.1'), done('g1.1'), done('g1'), recall({ query: '<<b' })])
    const seen = host.seen().split('tree_task_recall {')[0]
    expect(seen).not.toContain('<<')
    for (const words of ['The system prompt.', 'A section changed.', developer ?? 'Start.', 'result of g1;'])
      expect(occurrences(seen, words)).toBe(1)
    expect(host.replies.at(-1)).toContain('r3 work (node g1.1.1)')
  })

  it('does not count a failed call, and counts the calls of a program', async () => {
    const host = await newerHost(new NewerSession(format, reader))
    await host.say('Start.', [
      inProgram(create(tasksOf(3))),
      inProgram(work('a')),
      done('g1.1.3'),
      inProgram(done('g1.1.1')),
      status(),
    ])
    expect(host.replies.at(-1)).toMatch(/g1\.1\.1 \[done\].*\n.*g1\.1\.2 \[current\].*\n.*g1\.1\.3 \[pending\]/)
    expect(host.seen()).not.toContain('<<a>>')
    expect((await host.command('')).text).not.toContain('could not be applied')
  })

  it('takes a notice and a continuation in its own spelling', async () => {
    const host = await newerHost(new NewerSession(format, reader), { autoContinue: true })
    await host.say('Start.', [create(tasksOf(0, 0))])
    await host.command('done g1.2 By hand.')
    await host.say('On.', [])
    expect(occurrences(host.seen(), 'By hand.')).toBe(1)
    expect(host.queued[0].source.kind).toBe(format >= 4 ? 'plugin:dsh-tree-task-machine' : 'plugin')
  })
})

describe.each([3, 4])('a real log that is migrated to format %i', (format) => {
  it.each(['native', 'code'] as const)('has the same tree, refs and folds under new seqs (%s mode)', async (mode) => {
    const { chat } = await scenario({ mode, tools: jobTools })
    const wrap = mode === 'code' ? (reply) => program(reply) : (reply) => reply
    await playJob(chat, wrap)
    const session = migrate(chat.session.events, format)
    const folds = () => session.dump().log.filter(({ type }) => type === 'compaction/prune').length
    expect(session.seq).not.toBe(chat.session.seq)
    const host = await newerHost(session)
    expect(await host.command('')).toEqual(await chat.command())
    await host.command('resume')
    await host.say('On.', [recall({ id: 'g2.1.1' })])
    expect(folds()).toBe(chat.logged('compaction/prune').length)
    const real = await chat.ask(wrap(recall({ id: 'g2.1.1' })))
    expect(real.match(/r\d+ \w+/g)).toEqual(host.replies.at(-1).match(/r\d+ \w+/g))
    await host.say('Finish.', [done('g2.2'), done('g2')])
    expect(host.seen()).not.toContain('<<')
  })

  it("leaves a subagent without its parent's plan", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1))])
    const session = migrate(chat.session.events, format)
    Object.assign(session.header, { origin: 'subagent', isSeeded: true })
    session.inheritedEventCount = session.seq
    const host = await newerHost(session)
    await host.say('Your task.', [status()])
    expect(host.replies).toEqual([expect.stringContaining('There is no plan')])
  })
})

describe('a later host', () => {
  it('sends no round after a response that hit the token limit', async () => {
    const host = await newerHost(new NewerSession(4), { autoContinue: true })
    await host.say('Start.', [create(tasksOf(2)), { truncated: true }])
    expect(host.queued).toEqual([])
  })

  it('sends no round while a job runs that it lists by session id', async () => {
    const host = await newerHost(new NewerSession(4), { autoContinue: true })
    host.ctx.provide('jobs', { list: (caller) => (caller === 'newer' ? [{ owner: caller, status: 'running' }] : []) })
    await host.say('Start.', [create(tasksOf(2))])
    expect(host.queued).toEqual([])
  })

  it("takes a late answer to a question as the person's words", async () => {
    const session = new NewerSession(4)
    const host = await newerHost(session)
    await host.say('Start.', [create(tasksOf(1)), { truncated: true }])
    expect((await host.command('')).text).toContain('Halted')
    const answer = { id: 'answer', role: 'user', content: [], source: { kind: 'user-question-reply' } }
    session.append('user/message', answer, { surfaceOp: 'append' })
    expect((await host.command('')).text).not.toContain('Halted')
  })

  it('keeps the figures true when it rewrites the system prompt', async () => {
    const session = new NewerSession(4)
    const host = await newerHost(session)
    await host.say('Start.', [create(tasksOf(2)), work('a', 20_000), done('g1.1.1')])
    const before = (await host.command('stats')).text
    const [head] = session.surface.nodes
    const rewrite = { surfaceOp: { op: 'replace', startSeq: head, endSeq: head }, sourceEventSeqs: [head] }
    session.append('system/message', systemMessage('system', 'tree_task_create..'), rewrite)
    expect((await host.command('stats')).text).toBe(before)
    await host.say('On.', [])
    expect((await host.command('stats')).text).toMatch(/section and tools added [1-9]/)
  })
})

describe('an unknown host', () => {
  it('with a newer format keeps the tools, is sent no message of ours, and is told so', async () => {
    const session = new NewerSession(5)
    const host = await newerHost(session, { autoContinue: true })
    await host.say('Start.', [create(tasksOf(3)), work('a'), done('g1.1.1'), status()])
    expect(host.replies[0]).toMatch(/^Created goal g1[^]*nothing is folded/)
    expect(host.replies.at(-1)).toContain('g1.1.2 [current]')
    expect((await host.command('')).text).toContain('nothing is folded')
    expect(
      session.dump().log.filter(({ type }) => type === 'user/message' || type === 'compaction/prune'),
    ).toHaveLength(1)
    expect(host.queued).toEqual([])
  })

  it('whose log cannot be read refuses our tools with that reason, and lets the turn go on', async () => {
    const host = await newerHost(new NewerSession(4, null))
    await host.say('Start.', [create(tasksOf(1)), work('a')])
    expect(host.replies).toEqual([
      expect.stringContaining('no way to read the session log'),
      expect.stringContaining('<<a>>'),
    ])
    expect(await host.command('')).toEqual({ kind: 'error', text: expect.stringContaining('no way to read') })
  })
})

describe('the stand-in', () => {
  const note = { id: 'n', role: 'user', content: [], source: { kind: 'plugin:p' } }
  it.each([
    [
      'the old replace keys',
      (s) => s.append('user/message', note, { surfaceOp: { op: 'replace', start: 1, end: 1 }, sourceEventSeqs: [1] }),
    ],
    [
      'a replace of the system head',
      (s) =>
        s.append('user/message', note, {
          surfaceOp: { op: 'replace', startSeq: 0, endSeq: 1 },
          sourceEventSeqs: [0, 1],
        }),
    ],
    [
      'the old source',
      (s) => s.append('user/message', { ...note, source: { kind: 'plugin', plugin: 'p' } }, { surfaceOp: 'append' }),
    ],
    ['an event type of our own', (s) => s.append('task-tree/moved', {})],
  ])('refuses %s', (_, write) => {
    const session = new NewerSession(4)
    for (const type of ['system/message', 'user/message']) session.append(type, note, { surfaceOp: 'append' })
    expect(() => write(session)).toThrow()
    expect(session.refusals).toHaveLength(1)
  })
})
