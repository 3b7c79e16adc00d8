import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { emptyTree, stepTree, walk } from '../../machines/index.ts'
import { fixturePath, reading } from '../support/plans.ts'
import { scratchFolder } from '../support/scenario.ts'
import { create, done, drop, tasksOf, work } from '../../scripts/dsh/script.ts'
import { rowsOf, workspace } from '../support/workspace.ts'

const textOf = (...path) => readFileSync(join(...path), 'utf8')

async function planned(options?, session?) {
  const space = await workspace(options, session)
  await space.chat.say('Plan.', [
    create(tasksOf(2, 0)),
    work('a'),
    done('g1.1.1', 'One.\nTwo.'),
    drop('g1.2', 'Later.'),
  ])
  return space
}

afterEach(() => vi.unstubAllEnvs())

describe('export', () => {
  it('writes a checklist with whole results, which another session imports to the same tree', async () => {
    const { chat, open, rootDir } = await planned({}, { sessionId: 'session-1f0c9a2e' })
    const path = join(rootDir, 'goal-1f0c9a2e-g1.md')
    expect((await chat.command('export')).text).toBe(`Exported g1 "Goal", 5 nodes, to\n${path}`)
    expect(textOf(path)).toMatchInlineSnapshot(`
      "<!-- dsh-tree-task-machine plan, format 2, d67b29a0bf9c -->
      # Goal

      - [ ] Task 1
        - [x] Step 1.1

          Done by the model:
          > One.
          > Two.

        - [ ] Step 1.2
      - [-] Task 2

        Dropped by the model:
        > Later.
      "
    `)
    expect(statSync(path).mode & 0o777).toBe(0o600)
    const other = await open()
    await other.command('import goal-1f0c9a2e-g1.md')
    expect(await rowsOf(other)).toEqual(await rowsOf(chat))
    expect(await other.command('status g1.1.1')).toEqual(await chat.command('status g1.1.1'))
  })

  it('numbers its own names, and refuses a given one that holds anything else', async () => {
    const { chat, put, cwd, rootDir } = await planned({}, { sessionId: 's' })
    await Promise.all([chat.command('export'), chat.command('export'), chat.command('export')])
    expect(readdirSync(rootDir).toSorted()).toEqual(['goal-s-g1-2.md', 'goal-s-g1-3.md', 'goal-s-g1.md'])
    put('mine.md', 'my words')
    symlinkSync('elsewhere.md', join(cwd, 'link.md'))
    for (const name of ['mine.md', 'link.md'])
      expect(await chat.command(`export ${name}`)).toEqual({
        kind: 'error',
        text: expect.stringContaining(`${name} exists`),
      })
    expect(textOf(cwd, 'mine.md')).toBe('my words')
    expect(existsSync(join(cwd, 'elsewhere.md'))).toBe(false)
  })

  it('updates its own export on another day, unless somebody has changed it', async () => {
    const { chat, open, put, cwd } = await planned()
    await chat.command('export plan.md')
    const first = textOf(cwd, 'plan.md')
    put('plan.md', `\ufeff${first.replaceAll('\n', '\r\n')}`)
    const next = await open()
    await next.command('import plan.md')
    await next.command('done g1.1.2 Three.')
    expect((await next.command('sync')).text).toContain('Changed 1 mark')
    expect((await next.command('export plan.md')).text).toContain('It took the place of the earlier export')
    expect(textOf(cwd, 'plan.md')).toContain('> Three.')
    expect(readdirSync(cwd)).toEqual(['plan.md'])

    for (const changed of [`${first}- [ ] Mine\n`, textOf(fixturePath('format-1/export.md'))]) {
      put('plan.md', changed)
      expect((await next.command('export plan.md')).text).toContain('is not an unchanged export')
      expect(textOf(cwd, 'plan.md')).toBe(changed)
    }
  })

  it('writes where the person says', async () => {
    const { chat, put, cwd } = await planned({}, { sessionId: 's' })
    vi.stubEnv('HOME', join(cwd, 'home'))
    put('old/file', '')
    const places = {
      'a b.md': 'a b.md',
      '"new folder/$(x).md"': 'new folder/$(x).md',
      [join(cwd, 'whole.md')]: 'whole.md',
      '~/plan.md': 'home/plan.md',
      old: 'old/goal-s-g1.md',
      'new/': 'new/goal-s-g1.md',
      'g1.md': 'g1.md',
    }
    for (const [typed, place] of Object.entries(places)) {
      await chat.command(`export ${typed}`)
      expect(textOf(cwd, place)).toContain('# Goal')
    }
    expect((await chat.command('export old/file/plan.md')).text).toMatch(/^Cannot write .*not a folder/)
  })

  it.each([
    [undefined, '', '.dsh/dsh-task-tree'],
    [null, ' ', '.dsh/dsh-task-tree'],
    ['', '~/dsh', 'dsh/dsh-task-tree'],
    ['~/plans', '~/dsh', 'plans'],
  ])('finds its folder with rootDir %j and DSH_HOME %j', async (rootDir, dshHome, folder) => {
    const home = scratchFolder()
    vi.stubEnv('HOME', home).stubEnv('DSH_HOME', dshHome)
    const { chat } = await planned({ config: { rootDir } })
    await chat.command('export')
    expect(readdirSync(join(home, folder))).toHaveLength(1)
  })

  it('keeps a title and a session id as text in the name', async () => {
    const { chat, rootDir } = await workspace({}, { sessionId: '../../x' })
    await chat.say('Plan.', [create(tasksOf(0), { title: `../$(rm) 搜索: ${'𠮷'.repeat(200)}` })])
    await chat.command('export')
    expect(readdirSync(rootDir)).toEqual([`rm-搜索-${'𠮷'.repeat(34)}-x-g1.md`])
  })

  it('names the goals that it leaves out, and writes any of them on request', async () => {
    const { chat, cwd } = await planned()
    await chat.say('Again.', [drop('g1', 'Replaced by g2.'), create(tasksOf(0), { title: 'Second' })])
    expect((await chat.command('export new.md')).text).toContain('Not in this one: g1. /task-tree export g1 writes')
    await chat.command('export G1 old.md')
    expect(textOf(cwd, 'new.md')).toContain('# Second')
    expect(textOf(cwd, 'old.md')).toMatch(/# \[-\] Goal[^]*Replaced by g2[^]*Two\./)
    for (const id of ['g3', 'g1.1']) expect((await chat.command(`export ${id}`)).text).toContain('Its goals: g1, g2.')
  })

  it('writes a goal that is too large to import whole, and says so', async () => {
    const { chat, cwd } = await workspace()
    const tasks = Array.from({ length: 251 }, (_, at) => ({ title: `Task ${at}`, detail: 'd'.repeat(20_000) }))
    await chat.say('Plan.', [create(tasks)])
    expect((await chat.command('export big.md')).text).toMatch(/The file is whole, but .* more than the 5,000,000/)
    expect(textOf(cwd, 'big.md').match(/> d{20000}\n/g)).toHaveLength(251)
  })

  it('writes nothing when there is no plan', async () => {
    const { chat, rootDir } = await workspace()
    expect(await chat.command('export')).toEqual({ kind: 'error', text: 'There is no plan to export.' })
    expect(existsSync(rootDir)).toBe(false)
  })
})

describe('the export of format 1', () => {
  const path = fixturePath('format-1/export.md')
  const by = (who, text, check = 'none') => ({ by: who, text, check })

  // Every release must pass this as it stands: change neither the fixture nor these values.
  it('opens to the same tree', async () => {
    const { chat } = await workspace()
    await chat.command(`import ${path}`)
    const { goal } = reading(textOf(path))
    const nodes = [...walk(stepTree(emptyTree, { type: 'create', goal, by: 'person' }).tree.goal)]
    expect(
      nodes.map(({ title, detail, check, plannedCheck, outcome }) => [title, detail, check, plannedCheck, outcome]),
    ).toEqual([
      ['Add search', 'Titles and bodies.\n\n- not an item', '', '', null],
      ['Choose an index', '', '', '', by('model', 'FTS5.')],
      ['Compare', '', 'npm test', 'npm test', by('model', 'FTS5 is built in.\r\n全文检索可用。 ', 'passed')],
      ['Ask around', '', '', '', by('model', 'No need.')],
      ['[x] Rank by <b>date', '', '', '', by('person', '')],
      ['Build the index', '', '', '', null],
      ['Add the schema', '', '', 'make schema', by('model', 'Returns Array<Row>:\n```sql\nselect 1\n```', 'removed')],
      ['Fill it', '', 'test `count` -gt 0', 'make fill', null],
      ['Document it', '', 'make docs', 'make docs', by('person', 'In the wiki.', 'overridden')],
    ])
    expect((await rowsOf(chat)).map((row) => /g[\d.]+ \[.*?\]/.exec(row)[0]).join(', ')).toBe(
      'g1 [in progress], g1.1 [done], g1.1.1 [done], g1.1.2 [dropped], g1.2 [dropped], g1.3 [in progress], g1.3.1 [done], g1.3.2 [current], g1.3.3 [done]',
    )
  })

  it('is what this release writes for that tree, but for the first line', async () => {
    const { chat, cwd } = await workspace()
    await chat.command(`import ${path}`)
    await chat.command('export again.md')
    expect(textOf(cwd, 'again.md').replace(/.*/, '')).toBe(textOf(path).replace(/.*/, ''))
  })
})
