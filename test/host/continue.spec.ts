import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, it, vi } from 'vitest'
import { call, create, done, program, start, status, tasksOf, update, work } from '../../scripts/dsh/script.ts'
import { scratchFolder } from '../support/scenario.ts'
import { rowsOf, workspace } from '../support/workspace.ts'

const LONG = `First line.\n${'A finding. '.repeat(1500)}The end.`
const from = (name) => call('tree_task_create', { from: name })
const namesIn = (text): string[] => text.match(/plan:[\w-]+/g) ?? []

/** A folder whose first session has left a plan half done, and has been closed. */
async function yesterday(options = {}) {
  const space = await workspace(options)
  const calls = [
    create(tasksOf(2, 0, 0), { title: 'Search', detail: 'Staging only.' }),
    done('g1.1.1', LONG),
    update('g1.2', { waitsFor: 'the vendor' }),
    update('g1.3', { before: 'g1.1', check: 'npm test' }),
  ]
  await space.chat.say('Plan.', 'mode' in options ? [program(...calls)] : calls)
  await space.host.restart()
  return space
}

async function spoken(open, ...args) {
  const chat = await open(...args)
  await chat.say('Hello.')
  return chat
}

describe('a new session', () => {
  it('takes over the plan on the command, whole, and leaves the first session as it was', async () => {
    const { host, chat: first, open } = await yesterday()
    const chat = await open()
    const logged = first.session.events.length
    expect((await chat.command('continue')).text).toMatchInlineSnapshot(`
      "Took over goal g1 "Search", with 3 tasks and 2 steps, last worked on 0 minutes ago.
      To do: "Task 3", "Task 1".
      Waiting: "Task 2".
      Finished (1): "Step 1.1".
      Checks that will run: \`npm test\`.
      Write a message, or use /task-tree resume, to start on it."
    `)
    expect(first.session.events).toHaveLength(logged)
    await host.restart()
    for (const id of ['g1.1.1', 'g1.2', 'g1.3'])
      expect(await chat.command(`status ${id}`)).toEqual(await first.command(`status ${id}`))
    const idsOf = async (each) => (await rowsOf(each)).map((row) => row.replace(/ \[.*?\]/, ''))
    expect(await idsOf(chat)).toEqual(await idsOf(first))
    expect((await chat.command('status g1.1.1')).text).toContain(LONG)
    await chat.say('Go.')
    expect(chat.seen).toContain((await rowsOf(chat)).join('\n'))
    expect(chat.seen).not.toContain('"title"')
  })

  it.each(['native', 'code'])('is offered it by the status tool, and the model takes it in %s mode', async (mode) => {
    const { chat: first, open } = await yesterday(mode === 'code' ? { mode } : {})
    const send = mode === 'code' ? program : (reply) => reply
    const chat = await open()
    await chat.say("Continue yesterday's plan.", [send(status()), () => send(from(namesIn(chat.replies[0])[0]))])
    expect(chat.replies[0]).toMatch(/plan:session-[\w-]+ .+Search.+, 0 minutes ago: 1 of 4 closed, next is .+Task 3/)
    expect(namesIn(chat.replies[0])).toEqual([`plan:${first.id}`])
    expect(chat.replies[1]).toMatch(/Created goal g1 .*g1\.3 \[current\]/s)
    expect((await chat.command('status g1.1.1')).text).toContain(LONG)
    expect(chat.seen).toContain('Staging only.')
    expect(chat.seen).not.toContain('The end.')
  })

  it('takes nothing unasked, and nothing over a goal of its own', async () => {
    const { chat: first, open } = await yesterday()
    const chat = await spoken(open)
    expect(chat.seen).not.toContain('Search')
    await chat.say('Plan.', [create(tasksOf(0)), status(), from(`plan:${first.id}`)])
    expect(namesIn(chat.replies[1])).toEqual([])
    expect(chat.replies[2]).toContain('Refused (goal-open)')
    expect((await chat.command('continue')).text).toMatch(/^Goal g1 is open in this session/)
  })

  it('is offered none of another folder, of a subagent, or that is finished', async () => {
    const { host, chat: finished, open, cwd } = await workspace()
    await finished.say('Plan.', [create(tasksOf(0)), done('g1.1'), done('g1')])
    const elsewhere = await open({ meta: { cwd: scratchFolder() } })
    const child = await open({ meta: { cwd, origin: 'subagent', parentSession: finished.id, delegationDepth: 1 } })
    for (const other of [elsewhere, child]) await other.say('Plan.', [create(tasksOf(0))])
    await host.restart()
    const chat = await open()
    expect(await chat.ask(status())).not.toContain('plan:')
    for (const { id } of [elsewhere, child])
      expect(await chat.ask(from(`plan:${id}`))).toContain('no such unfinished plan')
    expect((await chat.command('continue')).text).toBe('No other session in this folder has left a plan unfinished.')
  })

  it.each(['has files', 'has none'])('finds a session of any id in a store that %s', async (kind) => {
    const { host, chat: first, open } = await workspace({}, { sessionId: 'a/b c~0041' })
    await first.say('Plan.', [create(tasksOf(0))])
    await host.restart()
    const locate = vi.spyOn(host.ctx.sessionPersistence, 'locate')
    if (kind === 'has none') locate.mockReturnValue(undefined)
    expect(await (await open()).ask(status())).toContain('plan:a/b c~0041 ')
    expect(locate).toHaveBeenCalled()
    locate.mockRestore()
  })

  it('offers a subagent nothing', async () => {
    const { chat, open, cwd } = await yesterday()
    const child = await open({ meta: { cwd, origin: 'subagent', parentSession: chat.id, delegationDepth: 1 } })
    expect(namesIn(await child.ask(status()))).toEqual([])
  })

  it('is offered only the latest state of a plan that was continued or forked', async () => {
    const { host, chat: first, open, cwd } = await yesterday()
    const second = await open()
    await second.command('continue')
    await second.say('Go.', [start('g1.1.2'), done('g1.1.2')])
    const offered = async () => {
      await host.restart()
      await first.say('Just looking.')
      await host.ctx.sessions.flush(first.session)
      return namesIn(await (await open()).ask(status()))
    }
    expect(await offered()).toEqual([`plan:${second.id}`])
    const fork = await second.fork(undefined, { cwd })
    await fork.command('drop g1')
    await fork.say('Thanks.')
    expect(await offered()).toEqual([])
  })

  it('takes the plan that moved last, however many sessions have been used since', async () => {
    const { host, chat: first, open } = await yesterday()
    await (await open()).say('Plan.', [create(tasksOf(0), { title: 'Newer' })])
    await first.command('done g1.1.2 By hand.')
    await host.restart()
    for (let count = 0; count < 101; count++) await host.ctx.sessions.flush((await spoken(open)).session)
    expect((await (await open()).command('continue')).text).toContain('"Search"')
  })

  it('leaves out a plan that is being worked on, and a log that the host cannot read', async () => {
    let listed
    const tools = { look: async () => String((listed = (await (await space.open()).command('continue')).text)) }
    const space = await yesterday({ tools })
    const broken = await spoken(space.open)
    await space.host.ctx.sessions.flush(broken.session)
    const { path } = space.host.ctx.sessionPersistence.locate(broken.session.header)
    const whole = readFileSync(path, 'utf8')
    writeFileSync(path, whole.replace('turn/start', 'turn/unknown'))
    await space.chat.say('Go.', [work('a'), call('look')])
    writeFileSync(path, whole)
    expect(listed).toMatch(/^No other session/)
  })

  it('syncs the file that the plan came from', async () => {
    const { host, chat: first, open, put } = await workspace()
    const path = put('plan.md', '# G\n- [ ] A\n- [ ] B\n')
    await first.command('import plan.md')
    await first.say('Go.', [start('g1.2')])
    await host.restart()
    const chat = await open()
    for (const line of ['continue', 'done g1.2 Yes.', 'sync']) await chat.command(line)
    expect(readFileSync(path, 'utf8')).toBe('# G\n- [ ] A\n- [x] B\n')
  })
})

describe('a create with from', () => {
  it('is refused beside tasks, and where the model has no read tool', async () => {
    const { chat, put } = await workspace()
    put('plan.md', '# G\n- [ ] A')
    expect(await chat.ask(create(tasksOf(0), { from: 'plan.md' }))).toContain('either `from` alone')
    expect(await chat.ask(from('plan.md'))).toContain('no read tool')
    expect(await chat.ask(create(tasksOf(0), { from: ' ' }))).toContain('Created goal g1')
  })
})
