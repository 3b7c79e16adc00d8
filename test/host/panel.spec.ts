import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Context } from '@deepseek-ai/cordis'
import { build } from 'esbuild'
import { describe, expect, it, onTestFinished } from 'vitest'
import { addProjection } from '../../src/host/projection.ts'
import { MAX_COLUMNS } from '../../src/state/series.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, done, drop, program, say, start, tasksOf, update, work } from '../../scripts/dsh/script.ts'

const registryOf = (chat) => chat.host.ctx.sessionProjections
const runIn = (values) => values.taskTreeRun
const runOf = (chat) => runIn(registryOf(chat).snapshot(chat.session).values)

/** A scenario with a web server's channels, over which `ask` asks as the page does. */
async function served(options = {}) {
  const channels = new Map()
  function setup(ctx) {
    ctx.provide('connection', { rpc: { handle: (channel, handler) => channels.set(channel, handler) } })
  }
  const { host, chat } = await scenario({ ...options, setup })
  const send = (question, payload) => channels.get('/task-tree')(question, payload)
  async function ask(question, about = '', sessionId = chat.session.id) {
    const { value, error } = await send(question, { sessionId, about })
    if (error) throw new Error(error.message)
    return value
  }
  const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)]
  const nodes = async (sessionId?) => (await ask('outline', '', sessionId)).goals.flatMap(flat)
  const phases = async (sessionId?) => (await nodes(sessionId)).map(({ id, phase }) => `${id} ${phase}`)
  return { host, chat, send, ask, nodes, phases }
}

const write = (path) => call('write', { file_path: path })
const tools = {
  read: () => 'text',
  write: ({ file_path: path }) => {
    if (path === 'locked.ts') throw new Error('Permission denied')
    return 'written'
  },
}

describe('the outline', () => {
  it('is empty until there is a plan', async () => {
    const { chat, ask } = await served({ tools })
    await chat.say('Hello', [work('a'), write('a.ts'), say('Hi')])
    expect([await ask('outline'), await ask('node', 'g1')]).toEqual([{ goals: [], notes: [] }, null])
  })

  it.each(['native', 'code'] as const)('follows the moves of model and person in %s mode', async (mode) => {
    const { chat, ask, nodes, phases } = await served({ mode, tools })
    const moves = [create(tasksOf(2, 0, 0)), write('a.ts'), done('g1.1.1'), drop('g1.1.2', 'Not needed'), done('g1.3')]
    await chat.say('Go', mode === 'code' ? [program(...moves)] : moves)
    await chat.command('done g1.2 By hand')
    expect(await phases()).toEqual([
      'g1 active',
      'g1.1 checkpoint',
      'g1.1.1 finished',
      'g1.1.2 dropped',
      'g1.2 finished',
      'g1.3 pending',
    ])
    expect((await nodes()).slice(2, 5)).toMatchObject([
      { gist: 'result of g1.1.1;' },
      { gist: 'Not needed' },
      { gist: 'By hand', byPerson: true },
    ])
    expect(await ask('node', 'g1.1')).toMatchObject({
      state: { open: { executing: { checkpoint: 'gated' } } },
      files: ['a.ts'],
    })
  })

  it('holds first lines only, the stored state no words, and a node all of them', async () => {
    const { chat, ask, nodes } = await served()
    const result = `First\n${'HIDDEN'.repeat(3000)}`
    await chat.say('Go', [
      create([{ title: 'Titled', detail: 'Why\nHIDDEN' }, 'Next']),
      done('g1.1', result),
      start('g1.1', 'HIDDEN reason'),
      done('g1.1', result),
    ])
    expect((await nodes())[1]).toEqual({ id: 'g1.1', title: 'Titled', phase: 'finished', gist: 'First' })
    expect(JSON.stringify(registryOf(chat).checkpoint(chat.session).taskTreeRun)).not.toMatch(/HIDDEN|Titled/)
    expect(await ask('node', 'g1.1')).toMatchObject({
      detail: 'Why\nHIDDEN',
      outcome: result,
      history: [{ text: result, reopenedFor: 'HIDDEN reason' }],
    })
  })

  it('is complete and current after host compaction in mid-step', async () => {
    const { chat, phases } = await served({ compaction: {} })
    await chat.say('Go', [create(tasksOf(12, 12, 12)), work('a'), done('g1.1.1'), work('b', 20_000)])
    expect(await chat.compact()).not.toBeNull()
    await chat.say('On', [done('g1.1.2')])
    expect(await phases()).toHaveLength(40)
    expect((await phases()).slice(2, 5)).toEqual(['g1.1.1 finished', 'g1.1.2 finished', 'g1.1.3 current'])
  })

  it('has the notes, also with no plan and after a reset', async () => {
    const { chat, ask } = await served()
    await chat.command('note Two\nlines')
    expect(await ask('outline')).toEqual({ goals: [], notes: [{ id: 'n1', text: 'Two\nlines', by: 'person' }] })
    await chat.say('Start.', [create(tasksOf(1)), call('tree_task_note', { text: 'Mind' })])
    await chat.command('reset')
    expect((await ask('outline')).notes.map(({ id }) => id)).toEqual(['n1', 'n2'])
  })

  it("is a person's fork's too", async () => {
    const { chat, phases } = await served()
    await chat.say('Go', [create(tasksOf(2)), done('g1.1.1')])
    expect(await phases((await chat.fork()).session.id)).toEqual(await phases())
  })

  it('is marked as changed by a move or a note, and not by work', async () => {
    const { chat } = await scenario({ tools })
    const marks = new Set()
    for (const script of [
      [create(tasksOf(2))],
      [work('a'), write('a.ts')],
      [done('g1.1.1')],
      [call('tree_task_note', { text: 'Mind' })],
    ]) {
      await chat.say('Go', script)
      marks.add(runOf(chat).changedAt)
    }
    expect(marks.size).toBe(3)
  })
})

describe('a node', () => {
  it('tells what became of its check', async () => {
    const { chat, ask } = await served()
    const tasks = ['A', 'B'].map((title) => ({ title, check: 'npm test' }))
    await chat.say('Go', [create(tasks), update('g1.1', { check: '' }), done('g1.1')])
    await chat.command('done g1.2 Fine')
    expect(await ask('node', 'g1.1')).toMatchObject({ check: 'npm test', checked: 'removed' })
    expect(await ask('node', 'g1.2')).toMatchObject({ check: 'npm test', checked: 'overridden' })
  })

  it('lists the changed files that the command lists', async () => {
    const { chat, ask } = await served({ tools })
    const edits = [write('a.ts'), write('locked.ts'), call('read', { file_path: 'r.ts' }), write('b.ts'), write('a.ts')]
    await chat.say('Go', [write('early.ts'), create(tasksOf(0)), ...edits])
    expect(await ask('node', 'g1')).toMatchObject({ files: ['early.ts', 'a.ts', 'b.ts'], mayLackFiles: false })
    expect((await chat.command('status g1')).text).toContain('Files written or edited: early.ts, a.ts, b.ts\n')
  })

  it('of an earlier goal can be reopened only while no other goal is open', async () => {
    const { chat, ask } = await served()
    await chat.say('Go', [create(tasksOf(0)), drop('g1'), create(tasksOf(0))])
    expect((await ask('node', 'g1.1')).moves).toEqual({})
    expect(await chat.command('reset g1')).toMatchObject({ text: expect.stringContaining('nothing was reset') })
    expect((await chat.command('reset G2')).text).toContain('Ended goal g2')
    expect((await ask('node', 'g1.1')).moves).toEqual({ start: { needsWords: true } })
  })
})

describe('a search', () => {
  it('finds all words in any whole text of one node, and shows the first that its title lacks', async () => {
    const { chat, ask } = await served({ tools })
    const tasks = [{ title: 'Lex', detail: 'One\nUse a trie (.*)' }, '写中文手册']
    await chat.say('Go', [create(tasks), write('src/lex.ts'), done('g1.1', `${'x'.repeat(500)} Out of scope`)])
    const filters = ['LEX.ts', 'scope lex', '中文', 'g1.2', '(.*', 'trie 中文', ' ']
    expect(await Promise.all(filters.map((filter) => ask('search', filter)))).toEqual([
      [{ id: 'g1.1', excerpt: 'src/lex.ts' }],
      [{ id: 'g1.1', excerpt: '…xxxx Out of scope' }],
      [{ id: 'g1.2', excerpt: '' }],
      [{ id: 'g1.2', excerpt: '' }],
      [{ id: 'g1.1', excerpt: '…Use a trie (.*)' }],
      [],
      [],
    ])
  })
})

describe('a fold', () => {
  it.each(['native', 'code'] as const)('lists the calls that left and how they ended, in %s mode', async (mode) => {
    const { chat, ask } = await served({ mode, tools })
    const script = [
      create(tasksOf(2)),
      work('a', 9000),
      write('locked.ts'),
      write('a.ts'),
      done('g1.1.1'),
      write('next.ts'),
    ]
    await chat.say('Go', mode === 'code' ? script.map((reply) => program(reply)) : script)
    const { seq } = chat.session.events.find(({ surfaceOp }) => typeof surfaceOp === 'object')
    const calls = (await ask('fold', String(seq))).filter(({ tool }) => tool === 'write')
    expect(calls).toEqual([
      { tool: 'write', subject: 'locked.ts', ending: 'failed' },
      { tool: 'write', subject: 'a.ts' },
    ])
    expect([await ask('fold', '0'), await ask('fold', 'length')]).toEqual([[], []])
  })

  it('marks a command that exited with an error', async () => {
    const { chat, ask } = await served({ tools: { bash: () => 'no rule\n[exit code: 2]' } })
    await chat.say('Go', [create(tasksOf(2)), call('bash', { command: 'make' }), work('a', 9000), done('g1.1.1')])
    const { seq } = chat.session.events.find(({ surfaceOp }) => typeof surfaceOp === 'object')
    expect(await ask('fold', String(seq))).toContainEqual({ tool: 'bash', subject: 'make', ending: 'failed' })
  })
})

describe('a question', () => {
  it('that cannot be read fails with the cause', async () => {
    const { send, ask } = await served()
    await expect(ask('toString')).rejects.toThrow(/expected one of "outline"/)
    await expect(ask('search', 'x'.repeat(501))).rejects.toThrow(/500/)
    expect(await send('outline', null)).toMatchObject({ ok: false })
  })
})

describe('the run', () => {
  it('gives the figures of /task-tree stats, to which the columns of the chart add up', async () => {
    const { chat, ask } = await served()
    await chat.say('Go', [create(tasksOf(2)), work('a', 40_000), done('g1.1.1'), work('b'), say('Enough')])
    const { saved } = runOf(chat).totals
    expect((await chat.command('stats')).text).toContain(`over 5 requests: saved ${saved.toLocaleString('en-US')}.`)
    const gains = (await ask('series')).map(({ sent, without }) => without - sent)
    expect(gains.map((gain) => gain > 0)).toEqual([false, false, false, true, true])
    expect(gains.reduce((sum, gain) => sum + gain)).toBe(saved)
  })

  it('keeps every peak and the whole saving in a bounded chart', async () => {
    const { chat, ask } = await served()
    const filler = (tag, length) => Array.from({ length }, (_, index) => work(`${tag}${index}`, 40))
    await chat.say('Go', [
      create(tasksOf(2)),
      work('a'),
      work('peak', 400_000),
      done('g1.1.1'),
      ...filler('b', 250),
      say('Enough'),
    ])
    const columns = await ask('series')
    const sum = (of) => columns.reduce((total, column) => total + of(column), 0)
    expect(columns.length).toBeLessThanOrEqual(MAX_COLUMNS)
    expect(columns[0]).toMatchObject({ requests: 4, peak: expect.toSatisfy((peak) => peak > 100_000) })
    expect({ requests: sum(({ requests }) => requests), saved: sum(({ sent, without }) => without - sent) }).toEqual({
      requests: 255,
      saved: runOf(chat).totals.saved,
    })
  })

  it('says what holds the run', async () => {
    const { chat } = await scenario({ config: { autoContinue: true } })
    await chat.say('Go', [create(tasksOf(2)), say('Stopping'), say('Still stopping')])
    expect(runOf(chat)).toMatchObject({ busy: false, stopReason: 'stalled', autoContinue: true })
    await chat.command('pause')
    expect(runOf(chat).stopReason).toBe('paused')
  })
})

describe('a stored state', () => {
  it('is plain JSON that resumes to the same views from any point of the log', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Go', [create(tasksOf(1, 0)), work('a'), write('a.ts'), done('g1.1.1', 'One\nTwo'), work('b')])
    await chat.command('drop g1.1')
    await chat.say('Anew', [create(tasksOf(0))])
    // Copies, as the host reads them from disk.
    const events = structuredClone(chat.session.events)
    for (let cut = 1; cut < events.length; cut += 1) {
      const { checkpoint } = registryOf(chat).restore({}, events.slice(0, cut), 0)
      const stored = JSON.parse(JSON.stringify(checkpoint))
      expect(stored).toStrictEqual(checkpoint)
      expect(runIn(registryOf(chat).restore(stored, events.slice(cut), cut).snapshot.values)).toStrictEqual(runOf(chat))
    }
  })

  it('is taken from the plugin for a loaded session, and equals the fold of its log', async () => {
    const { host, chat } = await scenario({ tools })
    await chat.say('Go', [create(tasksOf(2)), write('a.ts'), work('a'), done('g1.1.1', 'One\nTwo'), write('b.ts')])
    await host.restart()
    // A mark need only differ from those before it.
    const own = (rows) => ({ ...runIn(rows).val.state, changedAt: 0 })
    const folded = () => own(registryOf(chat).restore({}, structuredClone(chat.session.events), 0).checkpoint)
    const atFirstEvent = own(registryOf(chat).restore({}, chat.session.events.slice(0, 1), 0).checkpoint)
    expect(atFirstEvent).toEqual(folded())
    expect(own(registryOf(chat).checkpoint(chat.session))).toEqual(folded())
    await chat.say('On', [done('g1.1.2')])
    expect(own(registryOf(chat).checkpoint(chat.session))).toEqual(folded())
  })

  it("shows today's config, and nothing once the plugin is off", async () => {
    const { host, chat } = await scenario()
    await chat.say('Go', [create(tasksOf(1))])
    const stored = registryOf(chat).checkpoint(chat.session)
    await host.mount({ autoContinue: true })
    await expect.poll(() => registryOf(chat).viewCheckpoint(stored).taskTreeRun?.autoContinue).toBe(true)
    await host.mount({ enabled: false })
    expect(Object.keys(registryOf(chat).viewCheckpoint(stored)).filter((key) => /taskTree/.test(key))).toEqual([])
  })

  it('has another version in a build whose code differs, and the same in the same build', async () => {
    mkdirSync('.cache', { recursive: true })
    const folder = mkdtempSync('.cache/panel-')
    onTestFinished(() => rmSync(folder, { recursive: true }))
    async function versionOf(name, js) {
      const outfile = join(folder, name)
      const entryPoints = ['src/ui/panel/index.ts']
      await build({ entryPoints, outfile, banner: { js }, bundle: true, format: 'esm', packages: 'external' })
      const { mountPanel } = await import(pathToFileURL(outfile).href)
      return (await definitionOf((ctx) => mountPanel({ ctx, config: {} }))).stateVersion
    }
    const version = await versionOf('a.mjs', '// one')
    expect(await versionOf('b.mjs', '// one')).toBe(version)
    expect(await versionOf('c.mjs', '// two')).not.toBe(version)
  })
})

/** The first definition that `mount` hands to a registry. */
function definitionOf(mount) {
  const { promise, resolve } = Promise.withResolvers()
  const ctx = new Context()
  ctx.provide('sessionProjections', { register: resolve } as never)
  mount(ctx)
  return promise as Promise<Record<string, never>>
}

describe('a projection', () => {
  const fail = () => {
    throw new Error('broken')
  }

  it("has the later hosts' shape too, and stays out of their session lists", async () => {
    const counter = { key: 'count', empty: 0, take: (count) => count + 1, view: (count) => ({ count }) }
    const { init, apply, stateSchema, wire } = Object(await definitionOf((ctx) => addProjection(ctx, counter, fail)))
    const state = stateSchema.parse(apply(init(), { type: 'turn/start' }))
    expect(wire.viewSchema.parse(wire.view(state))).toEqual({ count: 1 })
    expect(wire.summary).toBe(false)
  })

  it('that throws is reported once, and harms neither the turn nor other projections', async () => {
    const { host, chat } = await scenario()
    addProjection(host.ctx, { key: 'broken', empty: 0, take: fail, view: fail }, fail)
    await chat.say('Go', [create(tasksOf(1)), say('Planned')])
    expect(chat.endings).toEqual(['completed'])
    expect(registryOf(chat).snapshot(chat.session).values).toMatchObject({
      broken: null,
      taskTreeRun: { totals: { requests: 2 } },
    })
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining("web panel's broken: Error: broken")])
  })
})
