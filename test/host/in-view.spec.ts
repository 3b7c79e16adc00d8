import { describe, expect, it } from 'vitest'
import { call, create, done, plan, program, say, tasksOf, together, update, work } from '../../scripts/dsh/script.ts'
import { messageText, ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { chores, edit, flood, read, tools } from '../support/sweep.ts'

const reminders = (chat) => ownMessagesIn(chat.requests.at(-1), 'notice:reminder').map(messageText)

describe.each([
  ['natively', 'native', together],
  ['in Code Mode', 'code', program],
] as const)('through a fold, a trim, a restart and compaction, %s,', (_, mode, send) => {
  const sent = (replies) => replies.map((reply) => ({ ...reply, ...send(reply) }))
  const start = (more = {}) => scenario({ mode, tools, compaction: {}, ...more })

  /** Takes a session through each way in which messages leave, and expects `words` once in every request of it. */
  async function expectAlways(chat, words, moves) {
    const from = chat.requests.length + moves.length
    await chat.say('On.', sent([...moves, ...flood()]))
    expect(chat.seen).not.toContain('<<flood>>')
    await chat.host.restart()
    await chat.say('On.', sent([work('bulk', 20_000)]))
    expect(await chat.compact()).not.toBeNull()
    await chat.say('On.', sent(flood()))
    const counts = chat.requests.slice(from).map((request) => occurrences(requestText(request), words))
    expect(counts).toEqual(counts.map(() => 1))
  }

  it("the goal's latest detail stays", async () => {
    const { chat } = await start()
    await chat.say(
      'Start.',
      sent([create(tasksOf(3), { detail: 'Use MySQL.' }), update('g1', { detail: 'Use SQLite.' })]),
    )
    await expectAlways(chat, 'Use SQLite.', [work('a'), done('g1.1.1')])
  })

  it('a reminder of an ancestor names the current node', async () => {
    const { chat } = await start()
    await chat.say('Start.', sent([create(tasksOf(2), { detail: 'Use MySQL.' }), work('bulk', 20_000), work('a')]))
    await chat.compact()
    await chat.command('amend g1 Use SQLite.')
    await chat.say('On.', sent([work('bulk', 20_000), done('g1.1.1'), work('b')]))
    await chat.compact()
    await chat.say('On.', sent([work('c')]))
    expect(reminders(chat).join()).toMatch(/About goal g1 "[^"]*" \(you are at g1\.1\.2\):/)
  })

  it('the detail and check of an added task stay while its steps run', async () => {
    const { chat } = await start()
    const added = { title: 'Migrate', detail: 'Staging only.', check: 'make verify', steps: ['Dump', 'Load'] }
    await chat.say('Start.', sent([create(tasksOf(0)), plan('g1', [added]), work('a')]))
    await expectAlways(chat, 'Staging only.', [done('g1.1')])
    expect(chat.seen).toContain('make verify')
  })

  it('a call that the person rejected stays', async () => {
    const reject = (ctx) =>
      ctx.on('tools/pre-execute', (exec, next) =>
        exec.name === 'bash' ? { kind: 'deny', reason: 'the user rejected tool "bash"' } : next(),
      )
    const { chat } = await start({ setup: reject })
    await chat.say('Start.', sent([create(tasksOf(3)), call('bash', { command: 'git push' }), work('a')]))
    await expectAlways(chat, 'The person rejected your call', [done('g1.1.1')])
    expect(chat.seen).toMatch(/The person rejected your call r\d+: bash git push/)
  })

  it("the person's reason for a drop stays", async () => {
    const { chat } = await start()
    await chat.say('Start.', sent([create(tasksOf(2, 0)), work('a')]))
    await chat.command('drop g1.1.2 not before the audit')
    await expectAlways(chat, 'not before the audit', [done('g1.1.1'), done('g1.1')])
  })

  it("a reason stays although its words stand in another node's result", async () => {
    const { chat } = await start()
    await chat.say('Start.', sent([create(tasksOf(2, 0)), work('a')]))
    await chat.command('drop g1.1.2 later')
    await chat.say('On.', sent([done('g1.1.1'), done('g1.1', 'The index is built later.'), work('b')]))
    expect(chat.seen).toContain('The person dropped step g1.1.2 "Step 1.2": later')
  })

  it('a guide that the person named stays until the goal is finished', async () => {
    const { chat } = await start()
    const reads = together(read('docs/STYLE.md', 'style'), read('docs/OTHER.md', 'other', { size: 9000 }))
    await chat.say('Follow docs/STYLE.md in every task.', sent([create(tasksOf(0, 0)), reads]))
    await expectAlways(chat, '<<style>>', [done('g1.1')])
    expect(chat.seen).not.toContain('<<other>>')
    await chat.say('On.', sent([done('g1.2'), done('g1'), ...flood()]))
    expect(chat.seen).not.toContain('<<style>>')
  })

  it('the latest todo list stays where there is no tree', async () => {
    const { chat } = await start()
    const todo = (content) => call('todo_write', { todos: [{ content, status: 'pending' }] })
    await chat.say('Start.', sent([todo('Old item'), todo('Ship the parser')]))
    await expectAlways(chat, 'Ship the parser', [])
    expect(chat.seen).not.toContain('Old item')
  })
})

describe('what the model said beside a call', () => {
  it('is in view when the person replies, although a fold took it', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [
      create(tasksOf(2)),
      work('a'),
      { ...done('g1.1.1'), text: '1) CSV\n2) PDF' },
      say('Which?'),
    ])
    await chat.say('the second', [work('b')])
    expect(chat.requests.slice(-2).map((request) => occurrences(requestText(request), '1) CSV\n2) PDF'))).toEqual([
      1, 1,
    ])
    expect(reminders(chat)).toMatchSnapshot()
  })
})

describe('a guide', () => {
  it('that changed and was compacted is named, and not shown as it was', async () => {
    const { chat } = await scenario({ tools, compaction: {} })
    await chat.say('Work from PLAN.', [read('/PLAN.md', 'plan'), edit('/PLAN.md'), work('bulk', 20_000)])
    await chat.compact()
    await chat.say('On.')
    expect(chat.seen).not.toContain('<<plan>>')
    expect(reminders(chat)).toEqual([expect.stringContaining('/PLAN.md for this job. An earlier read of it has left')])
  })

  it('is not kept past its bound', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('See spec.md', [read('spec.md', 'huge', { size: 60_000 }), ...chores(9), ...flood()])
    expect(chat.seen).not.toContain('<<huge>>')
  })
})

it('nothing is said again while it is in view', async () => {
  const { chat } = await scenario()
  const tasks = [{ title: 'One', detail: 'First.', steps: [{ title: 'A', detail: 'Step A.' }, 'B'] }]
  await chat.say('Start.', [create(tasks, { detail: 'The aim.' }), work('a'), done('g1.1.1'), ...flood()])
  expect(chat.requests.flatMap((request) => ownMessagesIn(request, 'notice'))).toEqual([])
})
