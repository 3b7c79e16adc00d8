import { describe, expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { call, create, done, note, say, status, tasksOf } from '../../scripts/dsh/script.ts'
import { occurrences } from '../support/requests.ts'
import { lastResult, modelPlaying, read, run, sharedHome } from './support.ts'

const home = sharedHome()

describe('a model that is stuck at a checkpoint in the real dsh', () => {
  it('ends the run, and the person is told why', async () => {
    const model = await modelPlaying([create(tasksOf(1)), done('g1.1.1'), ...Array(9).fill(read('a'))])
    const { code, stderr } = await home().start(['Do the work.'], { config: { enabled: true }, env: model.env }).ended
    expect([code, model.requests.length]).toEqual([1, 7])
    expect(stderr).toContain('5 responses in a row were refused at a checkpoint')
  })
})

describe('auto-continue in the real dsh', () => {
  const stopsAfterEveryStep = [
    create(tasksOf(3)),
    ...['a', 'b', 'c'].flatMap((tag, index) => [read(tag), done(`g1.1.${index + 1}`), say(`Stop ${index + 1}.`)]),
    done('g1.1'),
    say('Stop 4.'),
    done('g1'),
    say('All done.'),
  ]

  it.each([
    ['carries a model that stops after every step to the end', { autoContinue: true }, 'All done.'],
    ['continues exactly twice with maxAutoRounds 2', { autoContinue: true, maxAutoRounds: 2 }, 'Stop 3.'],
    ['is off by default', {}, 'Stop 1.'],
  ])('%s', async (_name, config, lastWords) => {
    const { stdout, requests } = await run(home(), stopsAfterEveryStep, { config: { enabled: true, ...config } })
    expect(stdout).toBe(`${lastWords}\n`)
    expect(requests).toHaveLength(stopsAfterEveryStep.findIndex(({ text }) => text === lastWords) + 1)
  })
})

/** Plays `before`, then `child` in another session, then `after`. On DSH 0.2 a parent does not wait by itself. */
function withChild(before, child, after) {
  const ended = Promise.withResolvers<void>()
  const [ofParent, ofChild] = [[...before, ...after], [...child]]
  let parent
  async function reply({ sessionId }) {
    parent ??= sessionId
    if (sessionId !== parent) {
      if (ofChild.length === 1) ended.resolve()
      return ofChild.shift() ?? say('ok')
    }
    if (ofParent.length === after.length) await ended.promise
    return ofParent.shift() ?? say('ok')
  }
  return Array(50).fill(reply)
}

describe('a real subagent', () => {
  it.each(['subagent', 'subagent_fork'])("from %s starts with its parent's notes as they are then", async (tool) => {
    const delegate = call(tool, { description: 'Look', prompt: 'Look at b.txt.', run_in_background: false })
    const before = [create(tasksOf(1)), note('Stale'), say('Stopping.'), note('', 'n1'), note('Port 5433'), delegate]
    const script = withChild(before, [read('b'), status(), say('Seen.')], [done('g1.1.1'), done('g1.1'), done('g1')])
    const { requests, stderr } = await run(home(), script, { config: { enabled: true, autoContinue: true } })
    const [, child] = Map.groupBy(requests, ({ sessionId }) => sessionId).values()
    expect(child.slice(0, 2).map((request) => occurrences(wireText(request), 'Port 5433'))).toEqual([1, 1])
    expect(wireText(child[0]).includes('Note n1 was removed')).toBe(wireText(child[0]).includes('Stale'))
    expect(lastResult(child[2]).match(/^Note .*/gm)).toEqual(['Note n2: "Port 5433"'])
    expect(stderr).not.toContain('dsh-tree-task-machine:')
  })

  it.each([
    ['subagent', false],
    ['subagent_fork', true],
  ])('from %s has no plan and no gate while its parent is at a checkpoint', async (tool, inherits) => {
    // A fork copies completed turns only, so the checkpoint is reached in one turn and the child starts in the next.
    const toCheckpoint = [create(tasksOf(1)), read('a'), done('g1.1.1'), say('Stopping.')]
    const delegate = call(tool, { description: 'Look', prompt: 'Look at b.txt.', run_in_background: false })
    const byChild = [status(), read('b'), create(tasksOf(1)), say('The child stops with its own plan open.')]
    const script = withChild([...toCheckpoint, delegate], byChild, [read('c'), done('g1.1'), done('g1')])
    const config = { enabled: true, autoContinue: true, checkpointAllow: [tool] }
    const { requests } = await run(home(), script, { config })
    const [parent, child] = Map.groupBy(requests, ({ sessionId }) => sessionId).values()
    expect(wireText(child[0]).includes('result of g1.1.1;')).toBe(inherits)
    expect(child.slice(1).map(lastResult)).toEqual([
      expect.stringContaining('There is no plan.'),
      expect.stringContaining('<<b>>'),
      expect.stringMatching(/^Created goal g1 with g1\.1\.\n/),
    ])
    expect(lastResult(parent[6])).toContain('Refused (checkpoint)')
    expect(wireText(parent.at(-1)!)).toContain('goal g1 "Goal": done')
  })
})
