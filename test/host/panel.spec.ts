import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Context } from '@deepseek-ai/cordis'
import { build } from 'esbuild'
import { describe, expect, it, onTestFinished } from 'vitest'
import { addProjection } from '../../src/host/projection.ts'
import { MAX_FILES } from '../../src/ui/panel/views.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, done, drop, program, say, tasksOf, together, update, work } from '../../scripts/dsh/script.ts'

const registryOf = (chat) => chat.host.ctx.sessionProjections
const viewsOf = (chat) => registryOf(chat).snapshot(chat.session).values
const nodesOf = (chat) => {
  const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)]
  return Object.fromEntries(
    viewsOf(chat)
      .taskTreeOutline.goals.flatMap(flat)
      .map((node) => [node.id, node]),
  )
}
const phasesOf = (chat) => Object.values<{ id; phase }>(nodesOf(chat)).map(({ id, phase }) => `${id} ${phase}`)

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
    const { chat } = await scenario({ tools })
    await chat.say('Hello', [work('a'), write('a.ts'), say('Hi')])
    expect(viewsOf(chat)).toMatchObject({ taskTreeOutline: null, taskTreeRun: null })
  })

  it.each(['native', 'code'] as const)('follows the moves of model and person in %s mode', async (mode) => {
    const { chat } = await scenario({ mode, tools })
    const moves = [create(tasksOf(2, 0, 0)), write('a.ts'), done('g1.1.1'), drop('g1.1.2', 'Not needed'), done('g1.3')]
    await chat.say('Go', mode === 'code' ? [program(...moves)] : moves)
    await chat.command('done g1.2 By hand')
    expect(phasesOf(chat)).toEqual([
      'g1 active',
      'g1.1 checkpoint',
      'g1.1.1 finished',
      'g1.1.2 dropped',
      'g1.2 finished',
      'g1.3 pending',
    ])
    expect(nodesOf(chat)).toMatchObject({
      'g1.1': { state: { open: { executing: { checkpoint: 'gated' } } } },
      'g1.1.1': { outcome: 'result of g1.1.1;', files: ['a.ts'] },
      'g1.1.2': { outcome: 'Not needed' },
      'g1.2': { outcome: 'By hand', byPerson: true },
    })
  })

  it('holds first lines only, in the view and in the stored state, and marks what it cut', async () => {
    const { chat } = await scenario()
    const tasks = [{ title: `${'t'.repeat(400)}HIDDEN`, detail: 'Why\nHIDDEN' }, 'Next']
    await chat.say('Go', [create(tasks), done('g1.1', `First\n${'HIDDEN'.repeat(3000)}`), done('g1.2', ' Whole\n')])
    expect(nodesOf(chat)).toMatchObject({
      'g1.1': { title: `${'t'.repeat(159)}…`, detail: 'Why…', outcome: 'First…' },
      'g1.2': { outcome: 'Whole' },
    })
    expect(JSON.stringify([viewsOf(chat), registryOf(chat).checkpoint(chat.session)])).not.toContain('HIDDEN')
  })

  it('is complete and current after host compaction in mid-step', async () => {
    const { chat } = await scenario({ compaction: {} })
    await chat.say('Go', [create(tasksOf(12, 12, 12)), work('a'), done('g1.1.1'), work('b', 20_000)])
    expect(await chat.compact()).not.toBeNull()
    await chat.say('On', [done('g1.1.2')])
    const phases = phasesOf(chat)
    expect(phases).toHaveLength(40)
    expect(phases.slice(2, 5)).toEqual(['g1.1.1 finished', 'g1.1.2 finished', 'g1.1.3 current'])
  })

  it('tells what became of a check', async () => {
    const { chat } = await scenario()
    const tasks = ['A', 'B'].map((title) => ({ title, check: 'npm test' }))
    await chat.say('Go', [create(tasks), update('g1.1', { check: '' }), done('g1.1')])
    await chat.command('done g1.2 Fine')
    expect(nodesOf(chat)).toMatchObject({
      'g1.1': { check: 'npm test', checked: 'removed' },
      'g1.2': { check: 'npm test', checked: 'overridden' },
    })
  })

  it('lists the changed files that the command lists', async () => {
    const { chat } = await scenario({ tools })
    const edits = [write('a.ts'), write('locked.ts'), call('read', { file_path: 'r.ts' }), write('b.ts'), write('a.ts')]
    await chat.say('Go', [write('early.ts'), create(tasksOf(0)), ...edits])
    expect(nodesOf(chat)).toMatchObject({ g1: { files: ['early.ts'] }, 'g1.1': { files: ['a.ts', 'b.ts'] } })
    expect((await chat.command('status g1')).text).toContain('Files written or edited: early.ts, a.ts, b.ts\n')
  })

  it("bounds a node's list of files", async () => {
    const { chat } = await scenario({ tools })
    const edits = Array.from({ length: MAX_FILES + 5 }, (_, index) => write(`${index}.ts`))
    await chat.say('Go', [create(tasksOf(0)), together(...edits)])
    expect(nodesOf(chat)['g1.1'].files).toHaveLength(MAX_FILES)
  })

  it('is not pushed for work that leaves it as it is', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Go', [create(tasksOf(2)), write('a.ts')])
    const pushed = new Set()
    registryOf(chat).onChanged((_session, key) => pushed.add(key))
    await chat.say('More', [work('a'), write('a.ts'), work('b'), say('Done')])
    expect(pushed).toContain('taskTreeRun')
    expect(pushed).not.toContain('taskTreeOutline')
  })

  it("is a person's fork's too, and not a subagent's", async () => {
    const { chat } = await scenario()
    await chat.say('Go', [create(tasksOf(2)), done('g1.1.1')])
    expect(phasesOf(await chat.fork())).toEqual(phasesOf(chat))
    const events = [...chat.session.events, { type: 'subagent/descriptor', seq: chat.session.seq, time: 0, data: {} }]
    const { values } = registryOf(chat).restore({}, events, 0).snapshot
    expect(values).toMatchObject({ taskTreeOutline: null, taskTreeRun: null })
  })
})

describe('the run', () => {
  it('gives the figures of /task-tree stats', async () => {
    const { chat } = await scenario()
    await chat.say('Go', [create(tasksOf(2)), work('a', 40_000), done('g1.1.1'), work('b'), say('Enough')])
    const { totals, series } = viewsOf(chat).taskTreeRun
    const [context, unfolded, saved] = [totals.context, totals.unfolded, totals.saved].map((n) =>
      n.toLocaleString('en-US'),
    )
    const { text } = await chat.command('stats')
    expect(text).toContain(`Context now: ${context} tokens; unfolded it would be ${unfolded}.`)
    expect(text).toContain(`over 5 requests: saved ${saved}.`)
    expect(series.map(([sent, whole]) => whole > sent)).toEqual([false, false, false, true, true])
  })

  it('says what holds the run', async () => {
    const { chat } = await scenario({ config: { autoContinue: true } })
    await chat.say('Go', [create(tasksOf(2)), say('Stopping'), say('Still stopping')])
    expect(viewsOf(chat).taskTreeRun).toMatchObject({ busy: false, stopReason: 'stalled', autoContinue: true })
    await chat.command('pause')
    expect(viewsOf(chat).taskTreeRun.stopReason).toBe('paused')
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
      expect(registryOf(chat).restore(stored, events.slice(cut), cut).snapshot.values).toStrictEqual(viewsOf(chat))
    }
  })

  it('is taken from the plugin for a loaded session, and equals the fold of its log', async () => {
    const { host, chat } = await scenario({ tools })
    await chat.say('Go', [create(tasksOf(2)), write('a.ts'), work('a'), done('g1.1.1', 'One\nTwo'), write('b.ts')])
    await host.restart()
    const own = (rows) => [rows.taskTreeOutline, rows.taskTreeRun]
    const folded = () => own(registryOf(chat).restore({}, structuredClone(chat.session.events), 0).checkpoint)
    const [atFirstEvent] = own(registryOf(chat).restore({}, chat.session.events.slice(0, 1), 0).checkpoint)
    expect(atFirstEvent.val.state).toEqual(folded()[0].val.state)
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
    expect(viewsOf(chat)).toMatchObject({ broken: null, taskTreeOutline: { goals: [{ id: 'g1' }] } })
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining("web panel's broken: Error: broken")])
  })
})
