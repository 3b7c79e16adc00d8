import { describe, expect, it } from 'vitest'
import { occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { rowsOf, workspace } from '../support/workspace.ts'
import { call, create, done, note, program, say, status, tasksOf, together, work } from '../../scripts/dsh/script.ts'
import { LIMITS } from '../../src/protocol/contract.ts'

const FACT = 'The staging port is 5433.'
const notesOf = async (chat) => (await chat.command()).text.split('\n').filter((row) => row.startsWith('Note '))
const timesSeen = (requests, text = FACT) => requests.map((request) => occurrences(requestText(request), text))
const manyReads = (count) => Array.from({ length: count }, (_, index) => work(`read${index}`, 6000))

describe.each(['native', 'code'] as const)('a note in %s mode', (mode) => {
  const atOnce = mode === 'code' ? program : together
  const played = (replies) => replies.map((reply) => atOnce(reply))

  it('that one step wrote is in every later request once, through folds of steps, tasks and the goal', async () => {
    const { chat } = await scenario({ mode })
    const ids = ['g1.1.2', 'g1.1', 'g1.2.1', 'g1.2.2', 'g1.2', 'g1']
    const rest = ids.flatMap((id) => (id.length > 4 ? [work(id), done(id)] : [done(id)]))
    await chat.say('Start.', played([create(tasksOf(2, 2)), work('a'), note(FACT), done('g1.1.1'), ...rest]))
    await chat.say('Another job.', played([create(tasksOf(1)), work('b')]))
    expect(chat.seen).not.toContain('<<a>>')
    expect(new Set(timesSeen(chat.requests.slice(3)))).toEqual(new Set([1]))
  })

  it('needs no plan, and is in view once through trims, host compaction and a restart', async () => {
    const { host, chat } = await scenario({ mode, config: { trimTokens: 2000 }, compaction: {} })
    await chat.say('Start.', [atOnce(work('first', 6000), note(FACT)), ...played(manyReads(40))])
    expect(chat.seen).not.toContain('<<first>>')
    await chat.compact()
    await host.restart()
    await chat.say('On.', played(manyReads(2)))
    expect(new Set(timesSeen(chat.requests.slice(1)))).toEqual(new Set([1]))
  })

  it('is replaced or removed by its id, which is never used again', async () => {
    const { chat } = await scenario({ mode })
    const changes = [note('One'), note('Two'), note(' One '), note('Uno', ' N1'), note('', 'n2'), note('Three', '')]
    await chat.say('Start.', played([...changes, status()]))
    const replies = [
      'Noted as n1.',
      'Noted as n2.',
      'Noted as n1.',
      'Replaced note n1.',
      'Removed note n2.',
      'Noted as n3.',
    ]
    expect(chat.replies).toEqual([...replies, 'Note n3: '].map((reply) => expect.stringContaining(reply)))
    expect(await notesOf(chat)).toEqual(['Note n1: "Uno"', 'Note n3: "Three"'])
  })
})

describe('a note', () => {
  it('that a program computed is stated, since the model has not read it', async () => {
    const { chat } = await scenario({ mode: 'code' })
    const code = "await tools.tree_task_note({ text: 'The staging port is ' + (5400 + 33) + '.' })"
    await chat.ask(call('run_code', { code, description: 'Note it' }))
    expect(timesSeen(chat.requests)).toEqual([0, 1])
  })

  it('passes the gate, and leaves it shut', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1)), done('g1.1.1'), note(FACT), work('a')])
    expect(chat.replies.slice(2)).toEqual(['Noted as n1.', expect.stringContaining('Refused (checkpoint)')])
  })

  it.each([
    ['a blank text', note(' \u200b'), 'Refused (bad-arguments).'],
    ['an unknown id', note('Lost?', 'n7'), 'Refused (unknown-note). There is no note "n7". Notes: n1.'],
    ['a long text', note('x'.repeat(LIMITS.note + 1)), 'A note has 1,001 characters; the limit is 1,000.'],
  ])('is refused for %s, and nothing changes', async (_, reply, refusal) => {
    const { chat } = await scenario()
    await chat.say('Start.', [note(FACT), reply])
    expect(chat.replies[1]).toContain(refusal)
    expect(await notesOf(chat)).toEqual([`Note n1: "${FACT}"`])
  })

  it.each([
    [LIMITS.notes, 2, 'has 51 notes; the limit is 50.'],
    [LIMITS.allNotes / LIMITS.note, LIMITS.note, 'has 7,000 characters; the limit is 6,000.'],
  ])('is refused after %i of %i characters, until one is removed', async (fitting, size, refusal) => {
    const { chat } = await scenario()
    const nth = (index) => note(String(index).padEnd(size, '.'))
    const plan = create(Array.from({ length: 90 }, () => 'A task with a long title'.padEnd(50, '.')))
    const fill = together(plan, ...Array.from({ length: fitting }, (_, index) => nth(index)))
    await chat.say('Start.', [fill, nth(99), note('', 'n1'), nth(99), status()])
    const [refused, , accepted, shown] = chat.replies.slice(-4)
    expect([refused, accepted]).toEqual([expect.stringContaining(refusal), `Noted as n${fitting + 1}.`])
    expect(shown.length).toBeLessThanOrEqual(LIMITS.reply)
    expect(await notesOf(chat)).toHaveLength(fitting)
  })
})

describe("the person's notes", () => {
  it('reach the model once as they are added, amended and forgotten', async () => {
    const { chat } = await scenario()
    const replies = []
    for (const line of ['note Use pnpm, always', 'note n1 is a node {{x}}', 'amend N1 Use pnpm', 'forget n2']) {
      replies.push((await chat.command(line)).text)
      await chat.say('On.', [work('a')])
    }
    expect(replies.map((reply) => reply.split('.')[0])).toEqual([
      'Noted as n1',
      'Noted as n2',
      'Replaced note n1',
      'Removed note n2',
    ])
    expect(chat.seen.match(/^Note .*/gm)).toEqual([
      'Note n1: "Use pnpm, always" (by the person)',
      'Note n2: "n1 is a node {{x}}" (by the person)',
      'Note n1: "Use pnpm" (by the person)',
      'Note n2 was removed, and no longer holds.',
    ])
  })

  it('are stated again when they go back to earlier words', async () => {
    const { chat } = await scenario()
    for (const line of ['note Red', 'amend n1 Green', 'amend n1 Red']) {
      await chat.command(line)
      await chat.say('On.')
    }
    expect(chat.seen.match(/(?<=^Note n1: ")\w+/gm)).toEqual(['Red', 'Green', 'Red'])
  })

  it('stay withdrawn for as long as the old words are in view', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [together(note(FACT), create(tasksOf(4))), work('a')])
    await chat.command('forget n1')
    await chat.say('On.', [work('b'), done('g1.1.1'), work('c'), done('g1.1.2'), work('d')])
    expect(timesSeen([chat.requests.at(-1)], 'Note n1 was removed')).toEqual(timesSeen([chat.requests.at(-1)]))
    expect(chat.seen).toContain(FACT)
  })

  it.each(['note', 'amend n1', 'amend n9 New words', 'forget', 'forget n1 and n2', 'forget g1'])(
    'are left as they are by "%s"',
    async (line) => {
      const { chat } = await scenario()
      await chat.ask(note(FACT))
      expect((await chat.command(line)).kind).toBe('error')
      expect(await notesOf(chat)).toEqual([`Note n1: "${FACT}"`])
    },
  )
})

describe.each(['import out.md', 'continue'])('a plan that is taken with "%s"', (line) => {
  async function left() {
    const made = await workspace()
    await made.chat.say('Start.', [create(tasksOf(2)), note('Gone'), note(FACT), note('', 'n1')])
    await made.chat.command('note Two\n- [ ] <b>lines')
    await made.chat.command('export out.md')
    await made.host.restart()
    return made.open()
  }

  it("brings its notes, which join the session's own and are in view once", async () => {
    const chat = await left()
    for (const each of ['note Mine', `note ${FACT}`, line]) await chat.command(each)
    await chat.say('Go.', [work('a')])
    expect((await chat.command()).text).toContain(
      `Note n1: "Mine" (by the person)\nNote n2: "${FACT}" (by the person)\nNote n3: "Two\n- [ ] <b>lines" (by the person)\n`,
    )
    expect(timesSeen(chat.requests, 'Two\n- [ ] <b>lines')).toEqual([1, 1])
  })

  it('is refused whole if its notes do not fit', async () => {
    const chat = await left()
    for (let index = 1; index < LIMITS.notes; index += 1) await chat.command(`note Fact ${index}`)
    expect((await chat.command(line)).text).toContain('has 51 notes; the limit is 50.')
    expect([await rowsOf(chat), (await notesOf(chat)).length]).toEqual([[], LIMITS.notes - 1])
    await chat.command('forget n1')
    expect((await chat.command(line)).kind).toBe('success')
    expect(await notesOf(chat)).toContain(`Note n50: "${FACT}"`)
  })
})

describe('a subagent', () => {
  it("is given its parent's notes in its own log, and its changes stay its own", async () => {
    const { host, chat } = await scenario()
    await chat.ask(note(FACT))
    const child = await host.open({ meta: { origin: 'subagent', parentSession: chat.id } })
    await child.say('Your task.', [note('Mine'), say('Report.')])
    expect(timesSeen(child.requests)).toEqual([1, 1])
    expect(await notesOf(chat)).toHaveLength(1)
    await chat.command('forget n1')
    await host.restart()
    await child.say('More.')
    expect(await notesOf(child)).toEqual([`Note n1: "${FACT}"`, 'Note n2: "Mine"'])
  })

  it('that is a fork has the notes as they are now, not as its copy of the log has them', async () => {
    const { chat } = await scenario()
    await chat.ask(note('Stale'))
    const seed = chat.session.events
    await chat.say('On.', [note('', 'n1'), note(FACT)])
    const child = await chat.fork(seed, { origin: 'subagent' })
    await child.say('Your task.')
    expect(child.seen.match(/^Note .*/gm)).toEqual([`Note n2: "${FACT}"`, 'Note n1 was removed, and no longer holds.'])
  })
})
