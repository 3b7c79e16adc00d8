import { setTimeout } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { allAtOnce, call, create, done, program, recall, tasksOf, work } from '../../scripts/dsh/script.ts'
import { scenario } from '../support/scenario.ts'
import { shellTool } from '../support/shell.ts'

describe("a program's calls, on a host that is slow to log their results", () => {
  const setup = (ctx) => ctx.on('tools/code-dispatch-log', (_, next) => setTimeout(20).then(next))
  const slow = () => scenario({ mode: 'code', setup, tools: { write: () => 'written' } })
  const write = (file_path) => call('write', { file_path })

  it.each([
    ['started together', allAtOnce],
    ['made in turn', program],
  ])('see the moves before them when %s', async (_, send) => {
    const { chat } = await slow()
    const calls = [create(tasksOf(2)), write('a'), done('g1.1.1'), write('a'), work('w'), done('g1.1.2'), work('late')]
    const replies = JSON.parse(await chat.ask(send(...calls)))
    expect(replies.map((reply) => /^Refused \(.*?\)/.exec(reply)?.[0] ?? [])).toEqual([
      ...Array(6).fill([]),
      'Refused (checkpoint)',
    ])
    for (const id of ['g1.1.1', 'g1.1.2'])
      expect((await chat.command(`status ${id}`)).text).toContain('Files written or edited: a\n')
    await chat.say('On.', [program(done('g1.1')), program(done('g1'))])
    expect(await chat.ask(program(recall({ id: 'g1.1.2' })))).toMatch(/r5 write \S*a /)
  })

  it.each([
    ['started together', allAtOnce],
    ['made in turn', program],
  ])('finish no node after a command that failed, when %s', async (_, send) => {
    const { chat } = await scenario({ mode: 'code', setup, tools: { bash: shellTool(() => 1) } })
    const reply = await chat.ask(send(create(tasksOf(2)), call('bash', { command: 'make' }), done('g1.1.1')))
    expect(reply).toContain('Refused (work-failed)')
  })
})
