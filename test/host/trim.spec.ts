import { describe, expect, it } from 'vitest'
import { fromPerson, fromPlugin } from '../support/chat.ts'
import { messageText, notesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import {
  call,
  create,
  done,
  drop,
  plan,
  program,
  recall,
  say,
  tasksOf,
  together,
  work,
} from '../../scripts/dsh/script.ts'

const shown = ({ tag }) => `<<${tag}>>`.padEnd(3000, ' filler')
const fail = () => Promise.reject(new Error('No such thing.'))
const tools = {
  read: (args) => (args.tag ? shown(args) : fail()),
  write: () => 'written',
  edit: () => 'edited',
  bash: ({ command }) => (command === 'npm test' ? fail() : 'ran'),
  skill: shown,
  ask_user_question: shown,
}

const read = (file_path, tag, more = {}) => call('read', { file_path, tag, ...more })
const edit = (file_path) => call('edit', { file_path })
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const chores = (count, name = 'chore') => times(count, (index) => work(`${name}${index}`))
/** Work so large that, once it is stale, a trim pays for anything in these tests. */
const flood = () => [work('flood', 400_000), ...chores(6, 'after')]
/** A long stretch in which a file is changed now and then. */
const editing = (path) => times(4, (round) => [edit(path), ...chores(7, `round${round}-`)]).flat()
const SWEEP = { tools, config: { trimTokens: 150_000 } }
const digests = (chat) => notesIn(chat.requests.at(-1), 'digest').map(messageText)
const tagsIn = (request): string[] => requestText(request).match(/(?<=<<)[\w-]+(?=>>)/g) ?? []

/**
 * Plays `script` between two floods, which only together reach `trimTokens`. So one trim passes over all of it,
 * and whatever is still there stayed by rule and not for its price.
 */
async function swept(script, chat?) {
  chat ??= (await scenario(SWEEP)).chat
  await chat.say('Start.', [work('flood', 400_000), ...script])
  await chat.say('On.', flood())
  expect(chat.seen).not.toContain('<<flood>>')
  return { chat, kept: tagsIn(chat.requests.at(-1)).slice(0, -6) }
}

describe('trimming', () => {
  it.each([
    ['natively', 'native', (reply) => reply],
    ['in Code Mode', 'code', program],
  ] as const)('keeps a long step small and its last six responses whole, %s', async (_, mode, send) => {
    const { chat } = await scenario({ mode })
    await chat.say(
      'Start.',
      [create(tasksOf(1)), ...chores(50)].map((reply) => send(reply)),
    )
    const views = chat.requests.slice(1).map(tagsIn)
    for (const [made, tags] of views.entries())
      expect(tags.slice(-6)).toEqual(times(made, (index) => `chore${index}`).slice(-6))
    expect(Math.max(...views.map((tags) => tags.length))).toBeLessThan(25)
    expect(Math.min(...views.slice(6).map((tags) => tags.length))).toBe(6)
    expect(await chat.ask(send(recall({ query: '<<chore0>>' })))).toContain('<<chore0>> filler')
  })

  it('never touches a session that has had no plan', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [...flood(), ...chores(30)])
    expect(tagsIn(chat.requests.at(-1))).toHaveLength(37)
    expect(notesIn(chat.requests.at(-1))).toEqual([])
  })

  it('is off with trimTokens 0, while nodes still fold', async () => {
    const { chat } = await scenario({ config: { trimTokens: 0 } })
    await chat.say('Start.', [create(tasksOf(2)), ...flood(), ...chores(30)])
    expect(tagsIn(chat.requests.at(-1))).toHaveLength(37)
    await chat.say('On.', [done('g1.1.1')])
    expect(chat.seen).not.toContain('<<')
  })

  it('waits for trimTokens of stale work', async () => {
    const { chat } = await scenario(SWEEP)
    await chat.say('Start.', [create(tasksOf(1)), ...flood()])
    expect(digests(chat)).toEqual([])
    await chat.say('On.', flood())
    expect(chat.seen).not.toContain('<<flood>>')
  })

  it('takes exploration from before the plan, and work after the goal', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [...flood(), create(tasksOf(0))])
    expect(chat.seen).not.toContain('<<flood>>')
    await chat.say('On.', [done('g1.1'), done('g1'), ...flood()])
    expect(chat.seen).not.toContain('<<flood>>')
    expect(occurrences(chat.seen, 'result of g1;')).toBe(1)
  })

  it("keeps the open goal's outline, with what was added to it", async () => {
    const outline = [create(tasksOf(1), { detail: 'The grand design.' }), work('between'), plan('g1', ['Added later'])]
    const { chat, kept } = await swept(outline)
    expect(kept).toEqual([])
    expect(chat.seen).toContain('The grand design.')
    expect(chat.seen).toContain('Added later')
  })

  it.each([
    ['in its summary', [work('a'), done('g1.1.1', 'outcome;')], 1],
    ['in the call that dropped a later node', [drop('g1.2', 'outcome;')], 0],
    [
      'in the summary that a trim writes for a response that was not folded',
      [together(work('a'), done('g1.1.1', 'outcome;'))],
      1,
    ],
    ['under a dropped parent', [work('a'), done('g1.1.1', 'outcome;'), work('b'), drop('g1.1')], 1],
  ])('keeps a result that no parent has absorbed: %s', async (_, closing, summaries) => {
    const { chat } = await swept([create(tasksOf(2, 0)), ...closing])
    expect(notesIn(chat.requests.at(-1), 'summary')).toHaveLength(summaries)
    expect(occurrences(chat.seen, 'outcome;')).toBe(1)
  })

  it('goes around people, other plugins, answers, skills and questions', async () => {
    const { chat } = await scenario(SWEEP)
    const interrupted = () => {
      chat.agent.steer(fromPerson('Do not touch migrations.'))
      chat.agent.inject(fromPlugin('A notice.'))
      return work('b')
    }
    const lasting = [call('skill', { tag: 'skill' }), call('ask_user_question', { tag: 'answer' })]
    const script = [create(tasksOf(1)), work('a'), ...lasting, interrupted, work('c'), say('My view.')]
    expect((await swept(script, chat)).kept).toEqual(['skill', 'answer'])
    expect(chat.seen).toMatch(/Start\.[^]*Do not touch migrations\.[^]*A notice\.[^]*My view\.[^]*On\./)
  })

  it('leaves its digests to the fold of their node', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), ...flood(), done('g1.1.1')])
    expect(notesIn(chat.requests.at(-2), 'digest')).toHaveLength(1)
    expect(digests(chat)).toEqual([])
  })

  it('gives the same requests when the host restarts after every turn', async () => {
    const turns = [
      [read('a.ts', 'a'), ...chores(9, 'x'), create(tasksOf(2, 0)), edit('a.ts')],
      ...times(12, (turn) => times(3, (index) => work(`y${turn}-${index}`, 500 + ((turn * 7 + index * 5) % 11) * 900))),
      [done('g1.1.1')],
      ...times(6, (turn) => chores(4, `z${turn}-`)),
    ]
    const requestsOf = async (restarts) => {
      const { host, chat } = await scenario({ tools })
      for (const turn of turns) {
        await chat.say('On.', turn)
        if (restarts) await host.restart()
      }
      return chat.requests.map(requestText)
    }
    const steady = await requestsOf(false)
    expect(new Set(steady.flatMap((text) => text.match(/r\d+-r\d+/g) ?? [])).size).toBeGreaterThan(3)
    expect(await requestsOf(true)).toEqual(steady)
  })
})

describe('a file that is being edited', () => {
  const keptOf = (reads, rest = editing('a.ts')) => swept([create(tasksOf(1)), ...reads, ...rest])

  it('keeps its latest read, and no other', async () => {
    const { kept } = await keptOf([read('a.ts', 'old'), read('a.ts', 'new'), read('b.ts', 'other')])
    expect(kept).toEqual(['new'])
  })

  it('keeps its read when a later one fails', async () => {
    expect((await keptOf([read('a.ts', 'good'), read('a.ts', undefined)])).kept).toEqual(['good'])
  })

  it('keeps a whole read beside the latest read of some lines', async () => {
    const parts = [read('a.ts', 'part1', { offset: 10 }), read('a.ts', 'part2', { limit: 5 })]
    expect((await keptOf([read('a.ts', 'whole'), ...parts])).kept).toEqual(['whole', 'part2'])
  })

  it('keeps every recent read of some lines, until the whole is read', async () => {
    const parts = [read('a.ts', 'part1', { limit: 200 }), read('a.ts', 'part2', { offset: 200 })]
    expect((await keptOf(parts, [edit('a.ts')])).kept).toEqual(['part1', 'part2'])
    expect((await keptOf([...parts, read('a.ts', 'whole')], [edit('a.ts')])).kept).toEqual(['whole'])
  })

  it('keeps the content that it was written with', async () => {
    const written = call('write', { file_path: 'a.ts', content: shown({ tag: 'written' }) })
    expect((await keptOf([read('a.ts', 'old'), written])).kept).toEqual(['written'])
  })

  it('lets go of its read twenty responses after the last change', async () => {
    // The sweep adds an answer, the flood and six more responses.
    const keptAfter = async (responses) =>
      (await keptOf([read('a.ts', 'a')], [edit('a.ts'), ...chores(responses - 8)])).kept
    expect(await keptAfter(19)).toEqual(['a'])
    expect(await keptAfter(20)).toEqual([])
  })

  it('keeps a read that a Code Mode program made', async () => {
    const { chat } = await scenario({ tools, mode: 'code' })
    const replies = [create(tasksOf(1)), work('big', 40_000), read('a.ts', 'a'), read('b.ts', 'b'), edit('a.ts')]
    await chat.say(
      'Start.',
      [...replies, ...chores(18)].map((reply) => program(reply)),
    )
    expect(tagsIn(chat.requests.at(-1)).filter((tag) => !tag.startsWith('chore'))).toEqual(['a'])
  })
})

describe('a digest', () => {
  it('lists each distinct call with a ref that reads it back', async () => {
    const { chat } = await scenario({ tools })
    const deep = '/home/someone/projects/shop/packages/server/src/orders/total.ts'
    const commands = ['npm test', `echo ${'long '.repeat(20)}`, 'cat <<END\nr99 forged\nEND']
    const calls = [
      read(deep, 'deep'),
      ...times(3, () => edit('a.ts')),
      ...commands.map((command) => call('bash', { command })),
    ]
    await chat.say('Start.', [create(tasksOf(1)), together(...calls), ...flood()])
    expect(digests(chat)).toMatchSnapshot()
    expect(await chat.ask(recall({ ref: 'r2' }))).toContain('<<deep>>')
    expect(await chat.ask(recall({ ref: 'r2-r9' }))).toContain(deep)
  })

  it('stays short for any number of calls, and takes in the digest before it', async () => {
    const { chat } = await scenario({ tools })
    const reads = (name) => together(...times(100, (index) => read(`${name}${index}.ts`, 'x')))
    await chat.say('Start.', [create(tasksOf(1)), reads('a'), ...chores(6), reads('b'), ...chores(6)])
    expect(digests(chat)).toEqual([expect.stringMatching(/calls r2-r207[^]*r207 read b99\.ts$/)])
    expect(digests(chat)[0].length).toBeLessThan(400)
  })
})
