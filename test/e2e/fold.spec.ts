import { describe, expect, it } from 'vitest'
import { DSH } from '../../scripts/dsh/index.ts'
import { occurrences } from '../support/requests.ts'
import { call, create, done, program, recall, say, tasksOf } from '../../scripts/dsh/script.ts'
import { lastResult, read, run, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const tagsIn = (text) => text.match(/(?<=<<)\w(?=>>)/g) ?? []
const resultsIn = (text) => text.match(/(?<=result of )[g\d.]+(?=;)/g) ?? []
const steps = (task, tags: string[]) => tags.flatMap((tag, index) => [read(tag), done(`${task}.${index + 1}`)])

describe('folding in the real dsh', () => {
  it('rolls steps into their task and tasks into the goal, under one system prompt and tool list', async () => {
    const script = [create(tasksOf(2, 0)), ...steps('g1.1', ['a', 'b']), done('g1.1')]
    script.push(read('c'), done('g1.2'), done('g1'), recall({ query: '<<b>>' }), say('All done.'))
    const { requests, texts, stdout } = await run(home(), script)
    expect(texts.slice(1, -1).map((text) => [...resultsIn(text), ...tagsIn(text)].join(' '))).toEqual([
      '',
      'a',
      'g1.1.1',
      'g1.1.1 b',
      'g1.1.1 g1.1.2',
      'g1.1',
      'g1.1 c',
      'g1.1 g1.2',
      'g1',
    ])
    expect(lastResult(requests.at(-1))).toContain('<<b>>')
    expect(new Set(requests.map(({ messages, tools }) => JSON.stringify([messages[0], tools]))).size).toBe(1)
    expect(stdout).toBe('All done.\n')
  })

  it('sends reasoning back byte for byte, and invents no assistant message', async () => {
    const script = [read('f'), create(tasksOf(3, 0)), ...steps('g1.1', ['a', 'b', 'c']), done('g1.1'), read('d')].map(
      (reply, index) => ({ ...reply, reasoning: ` 思考 ${index}:\r\n\t"e\u0301" \\n 🌳 {{cwd}} ` }),
    )
    const { requests, answers, seen } = await run(home(), script)
    const sent = requests.map(({ messages }) => messages.filter(({ role }) => role === 'assistant'))
    for (const [index, messages] of sent.entries())
      for (const message of messages) expect(answers.slice(0, index)).toContainEqual(message)
    expect(sent.at(-1)!.map((message) => message.reasoning_content)).toEqual(
      [script[0], script[1], script.at(-1)!].map((reply) => reply.reasoning),
    )
    expect(resultsIn(seen)).toEqual(['g1.1'])
  })

  it('keeps a nested AGENTS.md and a skill, once each, through every fold', async () => {
    const cwd = workspace({
      'lib/AGENTS.md': 'NESTED-RULE: indent with tabs.',
      'lib/one.txt': '<<x>>',
      'lib/two.txt': '<<y>>',
      '.dsh/skills/release/SKILL.md': '---\nname: release\ndescription: How to release\n---\nSKILL-BODY: tag first.',
    })
    const script = [create(tasksOf(5)), read('lib/one'), call('skill', { name: 'release' })]
    script.push(...steps('g1.1', ['a', 'b', 'lib/two', 'c', 'd']), done('g1.1'), done('g1'))
    const { texts, seen } = await run(home(), script, { cwd })
    const copies = (part) => texts.slice(3).map((text) => occurrences(text, part))
    expect(new Set(copies('NESTED-RULE'))).toEqual(new Set([1]))
    expect(new Set(copies('SKILL-BODY'))).toEqual(new Set([1]))
    expect([resultsIn(seen), tagsIn(seen)]).toEqual([['g1'], []])
  })

  it('plans, gates and folds in Code Mode', async () => {
    const replies = [create(tasksOf(2, 0)), ...steps('g1.1', ['a', 'b']), read('c'), done('g1.1'), read('d')]
    const script = [...replies, done('g1.2'), done('g1')].map((reply) => program(reply))
    const { requests, texts, seen } = await run(home(), script, { env: { DSH_TOOLS_MODE: DSH.codeMode } })
    expect(requests[0].tools!.map((tool) => tool.function.name)).toEqual(['run_code'])
    expect(texts.map((text) => tagsIn(text).join(''))).toEqual(['', '', 'a', '', 'b', '', '', '', 'd', '', ''])
    expect(lastResult(requests[6])).toContain('Refused (checkpoint)')
    expect(seen).toContain('result of g1;')
    expect(seen).not.toContain('result of g1.1.1;')
  })
})
