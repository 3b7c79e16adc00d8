import { describe, expect, it } from 'vitest'
import { call, create, done, program, tasksOf, together } from '../../scripts/dsh/script.ts'
import { logRecord } from '../../src/host/record.ts'
import { scenario } from '../support/scenario.ts'
import { chores, digests, edit, read, SWEEP, swept, times, tools } from '../support/sweep.ts'

const bash = (command, more = {}) => call('bash', { command, ...more })
const filesOf = async (chat, id) => /^(Files written|Its ).*/m.exec((await chat.command(`status ${id}`)).text)?.[0]

/** A host whose file system gives every TypeScript file a new version each time. test/e2e has the real one. */
function withFiles(options = {}, overrides = {}) {
  let version = 0
  const fs = {
    resolve: async (path) => path,
    contains: (parent, child) => child.startsWith(parent),
    stat: async (path) => (path.endsWith('.ts') ? { type: 'file', version: String((version += 1)) } : undefined),
    ...overrides,
  }
  return scenario({ tools, ...options, setup: (ctx) => ctx.provide('fs', fs) })
}

describe('a list of changed files', () => {
  it('says what ran that may have changed more, but not what the gate refused', async () => {
    const { chat } = await scenario({ tools: { ...tools, mcp__db__dump: () => 'ok' } })
    const work = together(bash('npm test'), call('mcp__db__dump'), done('g1.1.1'))
    await chat.say('Go', [create(tasksOf(1, 1)), work, done('g1.1'), done('g1.2.1'), bash('rm a.ts')])
    expect(await filesOf(chat, 'g1.1')).toBe('Its commands or other tools may have changed files.')
    expect(await filesOf(chat, 'g1.2')).toBeUndefined()
  })

  it("says so for each node that a program with Node's modules worked on", async () => {
    const { chat } = await scenario({ mode: 'code' })
    const moves = ['g1.1', 'g1.2'].map((id) => `await tools.tree_task_done({ id: '${id}', result: 'Done' })`)
    const run = (code) => call('run_code', { code, description: 'Run' })
    const planned = run(
      `await tools.tree_task_create(${JSON.stringify({ title: 'Goal', tasks: tasksOf(0, 0, 0, 0) })})`,
    )
    await chat.say('Go', [planned, run([`const load = () => import('node:fs')`, ...moves].join('\n'))])
    const lists = await Promise.all(['g1.1', 'g1.2', 'g1.3', 'g1.4'].map((id) => filesOf(chat, id)))
    expect(lists).toEqual([...Array(3).fill('Its programs may have changed files.'), undefined])
  })

  it("says so for a program that uses Node's modules at the start of a line, and not for its description", async () => {
    const { chat } = await scenario({ mode: 'code' })
    await chat.say('Go', [program(create(tasksOf(0))), call('run_code', { code: '1', description: 'No fs.rm() yet' })])
    expect(await filesOf(chat, 'g1.1')).toBeUndefined()
    await chat.ask(call('run_code', { code: "const fs = { rmSync() {} }\nfs.rmSync('a')", description: 'Run' }))
    expect(await filesOf(chat, 'g1.1')).toBe('Its programs may have changed files.')
  })

  it.each([
    ['fails', { stat: () => Promise.reject(new Error('EACCES')) }],
    ['hangs', { stat: () => new Promise(() => {}) }],
  ])('claims nothing, and the command runs, when the file system %s', async (_how, overrides) => {
    const { chat } = await withFiles({}, overrides)
    await chat.say('Go', [create(tasksOf(0)), bash('rm a.ts', { output: 'It ran.' })])
    expect(chat.logged('tool/result').at(-1).data.message.content[0]).toMatchObject({ content: [{ text: 'It ran.' }] })
    expect(await filesOf(chat, 'g1')).toBe('Its commands may have changed files.')
  })

  it('reports a fault in watching, and the command runs', async () => {
    const { host, chat } = await withFiles({}, { resolve: undefined })
    await chat.say('Go', [bash('rm a.ts', { tag: 'ran' })])
    expect(chat.seen).toContain('<<ran>>')
    expect(host.warnings.splice(0)).toEqual([expect.stringContaining('fault while watching for changed files')])
  })

  it('passes over a damaged record', async () => {
    const { chat } = await scenario()
    await chat.say('Go', [create(tasksOf(0))])
    for (const text of ['{', '{"node":"g1.999999999","paths":["a"]}', '{"node":"g1.1","paths":["b"]}'])
      logRecord(chat.agent, 'files', text)
    expect(await filesOf(chat, 'g1')).toBe('Files written or edited: b')
  })
})

describe('a read that stays through a trim', () => {
  const LINE = 'Changed or removed by commands or subagents, and not read since: a.ts, unread.ts'
  const editing = times(4, (round) => [edit('a.ts'), ...chores(7, `round${round}-`)]).flat()
  const changed = [read('a.ts', 'old'), bash('sed -i s/x/y/ unread.ts a.ts'), ...chores(2)]

  it('comes with word of the command that changed its file', async () => {
    const { chat, kept } = await swept([...changed, ...editing], (await withFiles(SWEEP)).chat)
    expect(kept).toEqual(['old'])
    expect(
      digests(chat)
        .join('\n')
        .match(/^Changed or removed by.*/gm),
    ).toEqual([LINE])
  })

  it('comes with none once the file has been read again', async () => {
    const { chat, kept } = await swept([...changed, read('a.ts', 'new'), ...editing], (await withFiles(SWEEP)).chat)
    expect(kept).toEqual(['new'])
    expect(chat.seen).toContain('and not read since: unread.ts')
    expect(chat.seen).not.toContain(LINE)
  })
})

describe('the index of a read that has gone', () => {
  it('says that a command has changed the file since', async () => {
    const script = [read('a.ts', 'a'), read('b.ts', 'b'), bash('sed -i s/x/y/ a.ts'), ...chores(30)]
    const { chat } = await swept(script, (await withFiles(SWEEP)).chat)
    expect(
      digests(chat)
        .join('\n')
        .match(/^r\d+ read .*/gm),
    ).toEqual(['r2 read a.ts (a command or subagent has changed it since)', 'r3 read b.ts'])
  })
})
