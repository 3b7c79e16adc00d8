import { describe, expect, it } from 'vitest'
import { fromPerson, fromPlugin } from '../support/chat.ts'
import { ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { chores, digests, edit, flood, read, SWEEP, swept, tagsIn, times, tools } from '../support/sweep.ts'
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
  update,
  work,
} from '../../scripts/dsh/script.ts'

describe('trimming', () => {
  it.each([
    ['natively', 'native', (reply) => reply],
    ['in Code Mode', 'code', program],
  ] as const)('keeps a long step small and its last three responses whole, %s', async (_, mode, send) => {
    const { chat } = await scenario({ mode })
    await chat.say(
      'Start.',
      [create(tasksOf(1)), ...chores(50)].map((reply) => send(reply)),
    )
    const views = chat.requests.slice(1).map(tagsIn)
    for (const [made, tags] of views.entries())
      expect(tags.slice(-3)).toEqual(times(made, (index) => `chore${index}`).slice(-3))
    expect(Math.max(...views.map((tags) => tags.length))).toBeLessThan(25)
    expect(Math.min(...views.slice(6).map((tags) => tags.length))).toBe(3)
    expect(await chat.ask(send(recall({ query: '<<chore0>>' })))).toContain('<<chore0>> filler')
  })

  it('works in a session that has no plan, and in a subagent', async () => {
    const { chat } = await scenario()
    const subagent = await chat.host.open({ meta: { origin: 'subagent', parentSession: chat.id } })
    for (const each of [chat, subagent]) {
      await each.say('Start.', chores(60))
      expect(tagsIn(each.requests.at(-1)).length).toBeLessThan(25)
      expect(await each.ask(recall({ ref: 'r1' }))).toContain('<<chore0>>')
    }
  })

  it("comes before the host's compaction, whatever it costs in cache", async () => {
    const { host, chat } = await scenario({ compaction: {} })
    host.model.contextWindow = 32_000
    await chat.say(
      'Start.',
      times(30, (at) => work(at, 12_000)),
    )
    expect(chat.logged('compaction/start')).toEqual([])
  })

  it('keeps only the latest of the outlines that the changes of the person brought', async () => {
    const { chat } = await scenario(SWEEP)
    await chat.say('Start.', [create(tasksOf(0)), flood()[0]])
    for (const title of ['One', 'Two']) {
      await chat.command(`add g1 ${title}`)
      await chat.say('On.', [work(title)])
    }
    await chat.say('On.', flood())
    expect(occurrences(chat.seen, 'This is the plan at this point')).toBe(1)
    expect(chat.seen).toContain('g1.3 [pending] Two')
  })

  it('leaves a short session alone', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', chores(12))
    expect(tagsIn(chat.requests.at(-1))).toHaveLength(12)
    expect(ownMessagesIn(chat.requests.at(-1))).toEqual([])
  })

  it.each([
    ['natively', 'native', together],
    ['in Code Mode', 'code', program],
  ] as const)('takes work that shares its response with a change to the plan, %s', async (_, mode, send) => {
    const { chat } = await scenario({ mode })
    const change = (at) => (at % 2 ? plan('g1', [`More ${at}`]) : update('g1', { detail: `Version ${at}.` }))
    await chat.say('Start.', [
      send(create(tasksOf(1)), work('first', 20_000)),
      ...times(60, (at) => send(work(at, 20_000), change(at))),
    ])
    expect(Math.max(...chat.requests.map((request) => requestText(request).length))).toBeLessThan(4 * 80_000)
    expect(chat.seen).not.toContain('<<first>>')
    for (const words of ['Step 1.1', 'Version 58.', 'More 1"']) expect(chat.seen).toContain(words)
  })

  it('takes old screenshots by what they cost', async () => {
    const attachment = { attachmentId: 'shot', mediaType: 'image/png', bytes: 1, width: 1280, height: 800 }
    const output = { schema: { type: 'string' }, render: () => [{ type: 'image', attachment }] }
    const { host, chat } = await scenario()
    host.ctx.tools.register({
      name: 'screenshot',
      description: 'Look',
      parameters: { type: 'object' },
      output,
      execute: async () => '',
    })
    await chat.say('Start.', [create(tasksOf(0)), ...times(60, () => call('screenshot'))])
    expect(Math.max(...chat.requests.map((request) => occurrences(requestText(request), '[image]')))).toBeLessThan(20)
  })

  it('keeps the context bounded over many goals and turns', async () => {
    const { host, chat } = await scenario({ invariants: false })
    const sizes: number[] = []
    host.model.onRequest = (request) => sizes.push(requestText(request).length)
    const marks: number[] = []
    for (let goal = 1; goal <= 50; goal += 1) {
      const answer = say(`An answer on g${goal}. `.repeat(30))
      await chat.say('Go.', [create(tasksOf(0)), work(`${goal}a`), answer])
      for (const turn of 'bcd') await chat.say('On.', [work(goal + turn), answer])
      await chat.say('End.', [done(`g${goal}.1`), done(`g${goal}`, 'A long result. '.repeat(100)), answer])
      marks.push(Math.max(...sizes.splice(0)))
    }
    // The person's words stay, and one short line between each two of them.
    const peak = (from) => Math.max(...marks.slice(from, from + 10))
    expect((peak(40) - peak(20)) / 20 / 4).toBeLessThan(150)
    expect(await chat.ask(recall({ ref: 'g1.result' }))).toContain('A long result.')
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
    expect(ownMessagesIn(chat.requests.at(-1), 'summary')).toHaveLength(summaries)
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
    await chat.say('Start.', [
      flood()[0],
      create(tasksOf(1)),
      work('a'),
      ...lasting,
      interrupted,
      work('c'),
      say('My view.'),
    ])
    await chat.say('On.', flood())
    expect(tagsIn(chat.requests.at(-1)).filter((tag) => !tag.startsWith('after'))).toEqual(['skill', 'answer'])
    expect(chat.seen).toMatch(/Start\.[^]*Do not touch migrations\.[^]*A notice\.[^]*My view\.[^]*On\./)
  })

  it('takes answers older than the last three, and names each', async () => {
    const { chat } = await scenario(SWEEP)
    await chat.say('Start.', [flood()[0], say(`Answer 0. ${'It is long. '.repeat(90)}<<end0>>`)])
    for (const at of [1, 2, 3]) await chat.say('On.', [say(`Answer ${at}. ${'long '.repeat(200)}<<end${at}>>`)])
    await chat.say('On.', flood())
    expect(tagsIn(chat.requests.at(-1)).slice(0, 3)).toEqual(['end1', 'end2', 'end3'])
    expect(digests(chat)[0]).toMatch(/^m2 you answered: Answer 0\.( It is long\.)+ …$/m)
  })

  it('leaves its digests to the fold of their node', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), ...flood(), done('g1.1.1')])
    expect(ownMessagesIn(chat.requests.at(-2), 'digest')).toHaveLength(1)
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
