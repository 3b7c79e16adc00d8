import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { DSH, tokensOf } from '../../scripts/dsh/index.ts'
import { call, create, done, say, status, tasksOf } from '../../scripts/dsh/script.ts'
import { bash, converse, lastResult, read, run, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const contextIn = (stats) => Number(/Context now: ([\d,]+)/.exec(stats)![1].replaceAll(',', ''))
const promptsIn = ({ messages }) => messages.filter(({ role }) => role === 'system').map(({ content }) => content)

describe('a system prompt that changes in the middle of a step', () => {
  it.each([
    ['and stays changed', ['/plan', 'Think.']],
    ['and changes back', ['/plan', 'Think.', '/plan off', 'Think again.']],
  ])('%s is still in force after the fold, and is counted once', async (_name, lines) => {
    const thoughts = lines.filter((line) => !line.startsWith('/')).flatMap(() => [read('b'), say('Thought.')])
    const script = [create(tasksOf(2)), read('a'), say('Read.'), ...thoughts, done('g1.1.1'), say('Finished.')]
    const { requests, replies, seen } = await converse(home(), ['Go.', ...lines, 'Finish.', '/task-tree stats'], script)
    const [before, after] = requests.slice(-2)
    expect(promptsIn(before).at(-1).includes('You are in plan mode')).toBe(lines.length === 2)
    expect(promptsIn(after)).toEqual(promptsIn(before).slice(-1))
    expect(seen).not.toMatch(/<<\w>>/)
    expect(contextIn(replies.at(-1).text) / tokensOf(after)).toBeCloseTo(1, 1)
  })
})

describe.runIf(DSH.format >= 4)('a tool that is added in the middle of a step', () => {
  it('is still offered after the fold, which goes around its announcement', async () => {
    const cwd = workspace()
    const patch = [{ id: 'tool-todo', disabled: true }]
    const { sessionId } = await converse(home(), ['Go.'], [create(tasksOf(2)), read('a')], { cwd, patch })
    const { requests, events, seen } = await converse(home(), ['On.'], [read('b'), done('g1.1.1')], { cwd, sessionId })
    const announcement = events.find(({ type }) => type === 'developer/message')
    const hidden = events.flatMap(({ data }) => data.shadowedSeqs ?? [])
    expect(hidden).not.toContain(announcement.seq)
    expect(requests.at(-1)!.tools!.map((tool) => tool.function.name)).toContain('todo_write')
    expect(seen).not.toMatch(/<<\w>>/)
  })
})

describe('auto-continue', () => {
  const config = { enabled: true, autoContinue: true }

  it('sends no round after a response that hit the token limit', async () => {
    const script = [create(tasksOf(2)), { text: 'And then', truncated: true }]
    const { requests, replies } = await converse(home(), ['Go.', '/task-tree'], script, { config })
    expect(requests).toHaveLength(2)
    expect(replies[0].text).toContain('Halted')
  })

  it('sends no round while a job runs', async () => {
    const script = [create(tasksOf(2)), bash('sleep 600', { run_in_background: true }), say('Waiting.')]
    const { requests } = await converse(home(), ['Go.'], script, { config })
    expect(lastResult(requests[2])).toContain('background job')
    expect(requests).toHaveLength(3)
  })
})

describe('a call that fails', () => {
  it('moves nothing', async () => {
    const { requests } = await run(home(), [create(tasksOf(2)), done('g1.1'), done('g1.1.1'), status()])
    expect(lastResult(requests[2])).toContain('Refused')
    expect(lastResult(requests[4])).toMatch(/g1\.1\.1 \[done\].*\n.*g1\.1\.2 \[current\]/)
    expect(lastResult(requests[4])).not.toContain('could not be applied')
  })
})

describe.runIf(DSH.format >= 4)('a session that has changed its working directory', () => {
  it('imports and exports relative to the new one', async () => {
    const cwd = workspace({ 'branch/plan.md': '# From the branch\n\n- [ ] One\n- [ ] Two\n' })
    const lines = ['Go there.', '/task-tree import plan.md', '/task-tree export copy.md']
    const { replies } = await converse(home(), lines, [call('working_directory', { cd: 'branch' })], { cwd })
    expect(replies).toMatchObject([{ kind: 'success' }, { kind: 'success' }])
    expect(existsSync(join(cwd, 'branch/copy.md'))).toBe(true)
  })
})
