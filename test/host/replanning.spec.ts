import { describe, expect, it } from 'vitest'
import { call, create, done, drop, plan, program, recall, say, start, status } from '../../scripts/dsh/script.ts'
import { tasksOf, together, update, work } from '../../scripts/dsh/script.ts'
import { messageText, ownMessagesIn, occurrences, rowsOf } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'

const write = (path) => call('write', { file_path: path, content: 'text' })
const rows = async (chat) => rowsOf((await chat.command()).text).map((row) => row.trim().replace(/ =>.*/, ''))
const filesOf = async (chat, id) => /Files written or edited: (.*)/.exec((await chat.command(`status ${id}`)).text)?.[1]
const outlinesIn = (chat) => ownMessagesIn(chat.requests.at(-1), 'notice:outline').map(messageText)

describe.each(['native', 'code'] as const)('a plan that changes, in %s mode', (mode) => {
  const one = (...replies) => (mode === 'code' ? program(...replies) : together(...replies))

  /** A chat in which each list of calls is one response. */
  async function planned(tasks, config = {}) {
    const { host, chat } = await scenario({ mode, config, tools: { write: () => 'written' } })
    const play = (text, ...responses) =>
      chat.say(
        text,
        responses.map((calls) => (Array.isArray(calls) ? one(...calls) : calls)),
      )
    await play('Start.', [create(tasks)])
    return { host, chat, play }
  }

  it('does an inserted task next, credits it with its own files, and resumes the interrupted step', async () => {
    const { chat, play } = await planned(tasksOf(2, 0))
    await play('On.', [work('half'), write('step.ts')])
    await play('Do this fix first.', [plan('g1', ['Fix'], 'g1.1'), write('fix.ts')], [work('fixing')])
    expect(chat.replies.join()).toContain('g1.1.1 is interrupted, and goes on after g1.3.')
    expect(await rows(chat)).toEqual([
      'g1 [in progress] Goal',
      'g1.3 [current] Fix',
      'g1.1 [interrupted] Task 1',
      'g1.1.1 [interrupted] Step 1.1',
      'g1.1.2 [pending] Step 1.2',
      'g1.2 [pending] Task 2',
    ])
    await play('On.', [done('g1.3'), write('rest.ts')], [status()])
    expect(await rows(chat)).toContain('g1.1.1 [current] Step 1.1')
    expect([await filesOf(chat, 'g1.3'), await filesOf(chat, 'g1.1.1')]).toEqual(['fix.ts', 'step.ts, rest.ts'])
    expect(chat.seen).toContain('<<half>>')
    expect(chat.seen).not.toContain('<<fixing>>')
  })

  it('reopens a finished task for more work, with its earlier result and the reason, and keeps both results', async () => {
    const { chat, play } = await planned(tasksOf(1, 0))
    await play('On.', [work('first')], [done('g1.1.1'), done('g1.1', 'Rounded down.')], [work('second')])
    await play('That is wrong, redo it.', [start('g1.1', 'Must round up.'), work('at once')], [work('again')])
    expect(chat.seen).toMatch(/Reopened: Must round up\.\\?\s?n?Earlier result: Rounded down\./)
    expect(chat.seen).toContain('<<at once>>')
    await play('On.', [done('g1.1', 'Rounded up.')], [status()])
    expect((await rows(chat)).slice(1)).toEqual([
      'g1.1 [done] Task 1',
      'g1.1.1 [done] Step 1.1',
      'g1.2 [current] Task 2',
    ])
    expect(chat.seen).toContain('<<second>>')
    expect(chat.seen).not.toContain('<<again>>')
    expect((await chat.command('status g1.1')).text).toMatch(/Result: Rounded up\.[^]*Earlier result: Rounded down\./)
    expect(await chat.ask(one(recall({ ref: 'g1.1.history' })))).toContain('Rounded down.')
  })

  it('takes a follow-up into the finished goal, also after another goal', async () => {
    const { chat, play } = await planned(tasksOf(0))
    await play('On.', [done('g1.1'), done('g1'), create(['Other']), done('g2.1'), done('g2')])
    await play('One more thing.', [start('g1', 'Add a flag.'), plan('g1', ['Flag']), write('flag.ts')])
    expect(await rows(chat)).toEqual(['g1 [in progress] Goal (reopened)', 'g1.1 [done] Task 1', 'g1.2 [current] Flag'])
    expect((await chat.command()).text).toContain('Earlier goal: g2.')
    expect(await filesOf(chat, 'g1.2')).toBe('flag.ts')
    await play('On.', [done('g1.2'), done('g1'), create(['Third'])])
    expect(await rows(chat)).toContain('g3.1 [current] Third')
  })

  it('reopens what was dropped along with a node, and not what was dropped before', async () => {
    const { chat, play } = await planned(tasksOf(3))
    await play('On.', [drop('g1.1.1'), drop('g1')], [start('g1.1.3', 'Needed after all.')])
    expect((await rows(chat)).slice(2)).toEqual([
      'g1.1.1 [dropped] Step 1.1',
      'g1.1.3 [current] Step 1.3 (reopened)',
      'g1.1.2 [pending] Step 1.2',
    ])
  })

  it('passes over a waiting task, and has no round and no gate while only that is left', async () => {
    const { host, chat, play } = await planned(tasksOf(1, 0))
    await host.mount({ autoContinue: true })
    const before = chat.requests.length
    await play(
      'Skip that one.',
      [update('g1.1.1', { waitsFor: "The vendor's key" }), done('g1.2'), work('free')],
      say('Waiting.'),
    )
    expect(chat.requests).toHaveLength(before + 2)
    expect(chat.seen).toContain("All that is left waits. g1.1.1 waits for: The vendor's key")
    expect(chat.seen).toContain('<<free>>')
    expect((await chat.command('resume')).text).toContain('until a wait is over')
    await chat.agent.whenIdle()
    expect(chat.requests).toHaveLength(before + 2)
    expect((await chat.command()).text).toMatch(
      /g1\.1 \[waiting\][^]*All that is left waits\. g1\.1\.1 waits for: The vendor/,
    )
    await play('The key is here.', [update('g1.1.1', { waitsFor: '' }), done('g1.1.1'), done('g1.1'), done('g1')])
    expect(await rows(chat)).toContain('g1 [done] Goal')
  })

  it('lets the work in hand finish when an earlier wait ends', async () => {
    const { chat, play } = await planned(tasksOf(0, 0, 0))
    await play('On.', [update('g1.1', { waitsFor: 'Rain' })], [update('g1.1', { waitsFor: '' })])
    expect((await rows(chat)).slice(1)).toEqual([
      'g1.2 [current] Task 2',
      'g1.1 [pending] Task 1',
      'g1.3 [pending] Task 3',
    ])
  })

  it('loses nothing to a second create, whose refusal names the ways that work', async () => {
    const { chat, play } = await planned(tasksOf(0, 0))
    const before = await rows(chat)
    await play('Also this.', [work('explored')], [create(['Side request'])])
    expect(chat.replies.at(-1)).toMatch(/Refused \(goal-open\).*tree_task_plan.*tree_task_update.*tree_task_drop/)
    expect(await rows(chat)).toEqual(before)
    expect(chat.seen).toContain('<<explored>>')
    await play('Swap them.', [update('g1.2', { before: 'g1.1' })])
    expect((await rows(chat)).slice(1)).toEqual(['g1.2 [current] Task 2', 'g1.1 [interrupted] Task 1'])
  })

  it('takes an empty before for none', async () => {
    const { chat, play } = await planned(tasksOf(0))
    await play('On.', [plan('g1', ['Last'], ''), update('g1.1', { title: 'First', before: '' })])
    expect((await rows(chat)).slice(1)).toEqual(['g1.1 [current] First', 'g1.2 [pending] Last'])
  })

  it('credits a response that was on its way to the node that the person finished meanwhile', async () => {
    const { chat, play } = await planned(tasksOf(0, 0))
    const late = async () => (await chat.command('done g1.1 By hand.'), one(write('late.ts')))
    await play('On.', late, [write('next.ts')])
    expect([await filesOf(chat, 'g1.1'), await filesOf(chat, 'g1.2')]).toEqual(['late.ts', 'next.ts'])
  })

  it("tells the model once of the person's moves, with their reasons, also after a restart", async () => {
    const { host, chat, play } = await planned(tasksOf(0, 0, 0))
    await play('On.', [done('g1.1', 'Rounded down.')])
    const lines = ['add g1 Docs', 'insert g1.2 Fix', 'rename g1.3 Ship', 'move g1.4 g1.3', 'wait g1.2 The vendor']
    for (const line of [...lines, 'start g1.1 Must round up.']) expect((await chat.command(line)).kind).toBe('success')
    await host.restart()
    await play('On.', [status()])
    expect(outlinesIn(chat)).toMatchSnapshot()
    expect(occurrences(chat.seen, 'The person added')).toBe(1)
  })
})
