import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { ownMessagesIn, occurrences } from '../support/requests.ts'
import { scenario, scratchFolder } from '../support/scenario.ts'
import { call, create, done, plan, program, recall, tasksOf, together, work } from '../../scripts/dsh/script.ts'

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1)
const manyTasks = (count) => create(tasksOf(...Array(count).fill(0)))

describe('an outcome', () => {
  it.each(['native', 'code'] as const)(
    'stays when a trim takes the work that shared its response (%s mode)',
    async (mode) => {
      const { host, chat } = await scenario({ mode })
      const oneResponse = mode === 'code' ? program : together
      const tasks = upTo(30).map((task) => oneResponse(work(task, 20_000), done(`g1.${task}`)))
      await chat.say('Start.', [oneResponse(manyTasks(31)), ...tasks.slice(0, 15)])
      await host.restart()
      await chat.say('On.', tasks.slice(15))
      expect(chat.seen).not.toContain('<<10>>')
      expect(chat.seen).toContain('<<26>>')
      expect(chat.seen.length).toBeLessThan(400_000)
      for (const task of upTo(30)) expect(occurrences(chat.seen, `result of g1.${task};`)).toBe(1)
    },
  )

  it('that a program computed is told to the model, and one that it spelt out is not repeated', async () => {
    const { host, chat } = await scenario({ mode: 'code' })
    const finish = (id, result) =>
      call('run_code', {
        code: `await tools.tree_task_done({ id: '${id}', result: ${result} })`,
        description: 'Finish',
      })
    await chat.say('Start.', [
      program(manyTasks(3)),
      finish('g1.1', "'It\\'s\\nfine.'"),
      finish('g1.2', "'Port ' + 43 * 197"),
    ])
    await host.restart()
    await chat.say('On.')
    expect(occurrences(chat.seen, 'Port 8471')).toBe(1)
    expect(ownMessagesIn(chat.requests.at(-1))).toHaveLength(1)
  })

  it('of the person is told even if the model finishes the parent before it hears', async () => {
    const { chat } = await scenario()
    const racing = async () => (await chat.command('done g1.2 Mind the backups.'), together(done('g1.1'), done('g1')))
    await chat.say('Start.', [manyTasks(2), work('a'), racing])
    expect(occurrences(chat.seen, 'Mind the backups.')).toBe(1)
  })

  it('of the person is told even if its summary folds again before any request has carried it', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [manyTasks(1), work('a')])
    await chat.command('done g1.1 Mind the backups.')
    const off = host.ctx.on(
      'agent/pre-step',
      async (_, next) => (off(), await chat.command('done g1 All done.'), next()),
    )
    await chat.say('On.')
    expect(chat.seen).toContain('All done.')
    expect(occurrences(chat.seen, 'Mind the backups.')).toBe(1)
  })

  it('that compaction took does not flood back when the goal is dropped', async () => {
    const { chat } = await scenario({ compaction: {} })
    const finish = (task) => done(`g1.${task}`, `Result ${task}.\n${'long '.repeat(2000)}`)
    await chat.say('Start.', [manyTasks(22), ...upTo(20).map(finish)])
    await chat.compact()
    await chat.say('On.', [finish(21)])
    await chat.command('reset')
    await chat.say('On.')
    expect(chat.seen).toContain('g1.7 [done] Task 7 => Result 7.')
    expect(occurrences(chat.seen, 'long '.repeat(2000))).toBe(1)
  })

  it('that was imported does not flood in when the goal is dropped', async () => {
    const { chat } = await scenario()
    const tasks = upTo(50).map((task) => ({
      title: `Task ${task}`,
      status: 'done',
      result: { text: 'long '.repeat(2000) },
    }))
    const file = join(scratchFolder(), 'plan.json')
    writeFileSync(file, JSON.stringify({ version: 1, goal: { title: 'Goal', status: 'pending', tasks } }))
    expect((await chat.command(`import ${file}`)).kind).toBe('success')
    await chat.say('Start.')
    await chat.command('reset')
    await chat.say('On.')
    expect(chat.seen).toContain('50 finished nodes')
    expect(chat.seen.length).toBeLessThan(16_000)
  })
})

describe('a reply of ours beside done', () => {
  it.each([
    ['a refusal', plan('g1', [{ title: 'More', description: 'Lost?' }]), 'has no field "description"'],
    ['a recall', recall({ ref: 'r2' }), 'characters 0 to 2000'],
  ])('is seen before it is folded if it is %s', async (_, reply, words) => {
    const { chat } = await scenario()
    await chat.say('Start.', [manyTasks(2), work('a'), together(reply, done('g1.1'))])
    expect(chat.seen).toContain(words)
    expect(ownMessagesIn(chat.requests.at(-1), 'summary')).toHaveLength(1)
  })
})
