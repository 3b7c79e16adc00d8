import { describe, expect, it } from 'vitest'
import { call, create, done, program, recall, tasksOf, together, work } from '../../scripts/dsh/script.ts'
import { occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { chores, edit, flood, read, shown, SWEEP, swept, tagsIn, times, tools } from '../support/sweep.ts'
import { workspace } from '../support/workspace.ts'

/** A long stretch in which a file is changed now and then. */
const editing = (path) => times(4, (round) => [edit(path), ...chores(7, `round${round}-`)]).flat()
const keptOf = async (reads, rest = editing('a.ts')) => (await swept([...reads, ...rest])).kept

describe('a file that is being edited', () => {
  it('keeps its latest read, and no other', async () => {
    expect(await keptOf([read('a.ts', 'old'), read('a.ts', 'new'), read('b.ts', 'other')])).toEqual(['new'])
  })

  it('keeps its read when a later one fails', async () => {
    expect(await keptOf([read('a.ts', 'good'), read('a.ts', undefined)])).toEqual(['good'])
  })

  it('keeps the reads of some lines that no later read covers', async () => {
    const part = (tag, offset, limit) => read('a.ts', tag, { offset, limit })
    const parts = [part('inner', 10, 5), part('first', 1, 200), part('second', 200, 200)]
    expect(await keptOf(parts, [edit('a.ts')])).toEqual(['first', 'second'])
    expect(await keptOf([...parts, read('a.ts', 'whole')])).toEqual(['whole'])
  })

  it('keeps the content that it was written with', async () => {
    const written = call('write', { file_path: 'a.ts', content: shown({ tag: 'written' }) })
    expect(await keptOf([read('a.ts', 'old'), written])).toEqual(['written'])
  })

  it('keeps what `cat` showed of it', async () => {
    expect(await keptOf([call('bash', { command: 'cat a.ts', tag: 'cat' })])).toEqual(['cat'])
  })

  it('is the same file by any spelling of its path', async () => {
    const { chat, cwd } = await workspace(SWEEP)
    const { kept } = await swept(
      [read('./src/../src/a.ts', 'a'), read('a.ts', 'other'), ...editing(`${cwd}/src/a.ts`)],
      chat,
    )
    expect(kept).toEqual(['a'])
  })

  it('lets go of its read long after the last change, and of a large one sooner', async () => {
    const keptAfter = (responses, size) => keptOf([read('a.ts', 'a', { size })], [edit('a.ts'), ...chores(responses)])
    expect(await keptAfter(15, 2000)).toEqual(['a'])
    expect(await keptAfter(30, 2000)).toEqual([])
    expect(await keptAfter(15, 40_000)).toEqual([])
  })

  it.each([
    ['natively', 'native', together],
    ['in Code Mode', 'code', program],
  ] as const)('keeps its read and not the rest of that response, %s', async (_, mode, send) => {
    const { host, chat } = await scenario({ tools, mode })
    const replies = [
      send(read('a.ts', 'a'), work('big', 200_000)),
      send(edit('a.ts')),
      ...chores(12).map((reply) => send(reply)),
    ]
    await chat.say('Start.', replies)
    await host.restart()
    await chat.say('On.', [send(edit('a.ts')), ...flood().map((reply) => send(reply))])
    expect(tagsIn(chat.requests.at(-1)).filter((tag) => !/^(after|chore)/.test(tag))).toEqual(['a'])
    expect(chat.seen).toContain(shown({ tag: 'a' }))
  })
})

describe('a read of a file', () => {
  const expectEditsBeside = (chat, edits) => {
    const texts = chat.requests.map(requestText)
    for (const words of edits) {
      const after = texts.slice(texts.findIndex((text) => text.includes(words)))
      expect(after.filter((text) => text.includes('<<a>>') && !text.includes(words))).toEqual([])
    }
  }
  const change = (at) => edit('a.ts', `one\ntwo\nchange ${at};`, 'one\ntwo\nthree')

  it('is never in view without the edits that a fold would take', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Start.', [read('a.ts', 'a'), create(tasksOf(3)), work('x'), change(1), work('y'), done('g1.1.1')])
    expect(tagsIn(chat.requests.at(-1))).toEqual(['a'])
    expectEditsBeside(chat, ['change 1;'])
  })

  it('needs only the last of the writes made since', async () => {
    const { chat } = await scenario({ tools })
    const write = (tag) => call('write', { file_path: 'a.ts', content: shown({ tag }) })
    await chat.say('Start.', [
      read('a.ts', 'a'),
      create(tasksOf(2)),
      work('x', 20_000),
      write('draft'),
      write('final'),
      done('g1.1.1'),
    ])
    expect(tagsIn(chat.requests.at(-1))).toEqual(['a', 'final'])
  })

  it.each([1, 2, 3, 4])('is never in view without the edits that a trim would take (job %i)', async (seed) => {
    const { chat } = await scenario({ tools })
    const size = (at) => 500 + ((at * 7919 * seed) % 9000)
    const stretch = (at) => [
      together(change(at), work(`w${at}`, size(at))),
      ...times((at * seed) % 40, (n) => work(`${at}-${n}`, size(n))),
    ]
    await chat.say('Start.', [
      read('a.ts', 'a', { size: 600 * seed ** 2 }),
      ...times(10, stretch).flat(),
      ...chores(60),
    ])
    expectEditsBeside(
      chat,
      times(10, (at) => `change ${at};`),
    )
    expect(chat.seen).not.toContain('<<a>>')
  })
})

describe('what the model fetches again', () => {
  it.each([
    ['a file', read('a.ts', 'again', { size: 30_000 }), read('a.ts', 'again', { size: 30_000 })],
    ['a command', call('bash', { command: 'make', tag: 'again' }), call('bash', { command: 'make', tag: 'again' })],
    ['a ref', work('again'), recall({ ref: 'r2' })],
  ])('stays through the next trim and the next fold: %s', async (_, first, second) => {
    const { chat } = await scenario({ tools })
    await chat.say('Start.', [create(tasksOf(2)), first, ...chores(9), ...flood()])
    expect(chat.seen).not.toContain('<<again>>')
    await chat.say('On.', [second, ...flood(), done('g1.1.1')])
    expect(chat.seen).not.toContain('<<flood>>')
    expect(occurrences(chat.seen, '<<again>>')).toBeGreaterThan(0)
    await chat.say('On.', [...chores(10, 'late'), ...flood()])
    expect(chat.seen).not.toContain('<<again>>')
  })

  it('is no miss if a file has changed since', async () => {
    const { chat } = await scenario({ tools })
    const make = call('bash', { command: 'make', tag: 'made' })
    await chat.say('Start.', [make, ...flood(), edit('a.ts'), make, ...flood()])
    expect(chat.seen).not.toContain('<<made>>')
  })
})

describe('a read from which the plan was made', () => {
  it('stays although the model asked a question in between', async () => {
    const { chat } = await scenario(SWEEP)
    await chat.say('Build it.', [flood()[0], read('core.ts', 'core'), { text: 'On which database?' }])
    await chat.say('Postgres.', [create(tasksOf(0, 0)), flood()[0], ...chores(4, 'after')])
    expect(tagsIn(chat.requests.at(-1)).filter((tag) => !tag.startsWith('after'))).toEqual(['core'])
  })
})
