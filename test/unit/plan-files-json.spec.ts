import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { emptyTree, stepTree } from '../../machines/index.ts'
import { Refused } from '../../src/protocol/contract.ts'
import { reading, sample, shapeOf } from '../support/plans.ts'

const read = (text, tag?) => reading(text, 'file.json', tag)

/** The sample plan after an edit. */
function edited(edit) {
  const plan = JSON.parse(sample('flow.json'))
  edit(plan)
  return JSON.stringify(plan)
}

describe('a plan of dsh-tree-task-flow', () => {
  it('keeps its results and its order, and drops what was left open under a closed node', () => {
    const { goal, remarks } = read(sample('flow.json'))
    expect(shapeOf(goal)).toBe(
      'Tidy the parser(+Split the lexer(+Move the code, -Rename tokens), -Rewrite errors(+List the errors, -Reword them), 补充测试(Unit tests, +Fuzz test), Release)',
    )
    expect(goal.detail).toBe('No change in behaviour.')
    expect(goal.children[0].children.map(({ closed }) => closed.text)).toEqual([
      'Moved.\nAll tests pass.',
      'Still open when its parent closed.',
    ])
    expect(remarks).toEqual(['2 open nodes under a closed parent arrived dropped.'])
  })

  it('keeps a result on a node of any status, and gives one to a done node that has none', () => {
    const { goal } = read(
      edited(({ goal: { tasks } }) => {
        tasks[0].result = null
        tasks[1].result = { text: 'Done, then dropped.' }
        tasks[3].result = { text: 'Half done.' }
      }),
    )
    expect(goal.children.map(({ closed, detail }) => closed?.text ?? detail)).toEqual([
      'Done in the imported plan, with no result.',
      'Done, then dropped.',
      undefined,
      'Half done.',
    ])
  })

  it('may hold its one goal in a list', () => {
    const { goal } = JSON.parse(sample('flow.json'))
    expect(read(JSON.stringify({ goals: [goal] }))).toEqual(read(sample('flow.json')))
  })

  it.each([
    ['broken JSON', '{\n"version": 1,\n}', /^Line 3: This is not valid JSON/],
    ['other JSON', '[]', /^This JSON holds no tasks/],
    ['deep JSON', `${'['.repeat(400_000)}${']'.repeat(400_000)}`, /^This JSON holds no tasks/],
    [
      'tasks nested without end',
      `${'{"title":"a","status":"done","tasks":['.repeat(5000)}${']}'.repeat(5000)}`,
      /nested too deeply/,
    ],
    ['another version', edited((plan) => (plan.version = 2)), /^At version: /],
    ['several goals', edited((plan) => (plan.goals = [plan.goal, plan.goal])), /^It has several goals/],
    ['no tasks', edited((plan) => (plan.goal.tasks = [])), /^It has no tasks/],
    [
      'an unknown status',
      edited((plan) => (plan.goal.tasks[2].steps[1].status = 'x')),
      /^At goal.tasks\[2\].steps\[1\].status: .*"pending"/,
    ],
    ['a blank title', edited((plan) => (plan.goal.tasks[1].title = ' ')), /^At goal.tasks\[1\]: This has no title/],
  ])('is refused, with the place, for %s', (_, text, message) => expect(() => read(text)).toThrow(message))

  it('is refused or suits the machines, whatever is put in any field', async () => {
    const value = fc.oneof(fc.constantFrom('pending', 'done', 'dropped'), fc.jsonValue({ maxDepth: 2 }))
    const key = fc.constantFrom('status', 'status', 'status', 'title', 'detail', 'result', 'steps', 'tasks')
    let accepted = 0
    const property = fc.property(fc.array(fc.tuple(fc.nat(10), key, value), { maxLength: 3 }), (edits) => {
      const text = edited(({ goal }) => {
        const nodes = [goal, ...goal.tasks, ...goal.tasks.flatMap(({ steps }) => steps)]
        for (const [at, field, given] of edits) nodes[at][field] = given
      })
      let goal
      try {
        goal = read(text).goal
      } catch (error) {
        expect(error).toBeInstanceOf(Refused)
        return
      }
      accepted += 1
      expect(stepTree(emptyTree, { type: 'create', goal, by: 'person' }).refusal).toBeUndefined()
    })
    await fc.assert(property, { seed: 7, numRuns: 1000 })
    expect(accepted).toBeGreaterThan(300)
  })
})

describe('a file of task-master', () => {
  const task = (id, title, status, more = {}) => ({ id, title, status, ...more })
  const file = (tasks, more = {}) => JSON.stringify({ master: { tasks, metadata: {} }, ...more }, null, 2)

  it('gives tasks and subtasks with their status, with or without tags', () => {
    const subtasks = [task(1, 'Parse', 'done'), task(2, 'Print', 'review'), task(3, 'Guess', 'cancelled')]
    const tasks = [task(1, 'Scaffold', 'done'), task('2', 'Dates', 'in-progress', { subtasks })]
    expect(shapeOf(read(file(tasks)).goal)).toBe('Tasks of master(+Scaffold, Dates(+Parse, Print, -Guess))')
    expect(shapeOf(read(JSON.stringify({ tasks })).goal)).toBe('Tasks(+Scaffold, Dates(+Parse, Print, -Guess))')
    expect(shapeOf(read(file(tasks.slice(0, 1))).goal)).toBe('+Tasks of master(+Scaffold)')
  })

  it('keeps all that a task says, and puts it after those that it depends on', () => {
    const words = { description: 'Why.', details: 'How, with "status": "done".', testStrategy: 'Look.' }
    const { goal } = read(
      file([task(1, 'Roof', 'pending', { ...words, dependencies: [2] }), task(2, 'Walls', 'pending')]),
    )
    expect(shapeOf(goal)).toBe('Tasks of master(Walls, Roof)')
    expect(goal.children[1].detail).toBe(
      'Why.\n\nHow, with "status": "done".\n\nTest strategy: Look.\n\nId in the file: 1\n\nDepends on: 2',
    )
    const circle = [task(1, 'A', 'pending', { dependencies: [2, 9] }), task(2, 'B', 'pending', { dependencies: [1] })]
    expect(shapeOf(read(file(circle)).goal)).toBe('Tasks of master(B, A)')
  })

  it('has a task that is deferred or blocked wait', () => {
    const { goal } = read(file([task(1, 'A', 'deferred'), task(2, 'B', 'blocked'), task(3, 'C', 'pending')]))
    expect(goal.children.map(({ waitsFor }) => waitsFor?.split(' ').at(-1))).toEqual(['deferred', 'blocked', undefined])
  })

  it('loses no subtask to depth', () => {
    const deep = task(1, 'Mid', 'pending', { subtasks: [task(1, 'Low', 'pending')] })
    expect(shapeOf(read(file([task(1, 'Top', 'pending', { subtasks: [deep] })])).goal)).toBe(
      'Tasks of master(Top(Mid › Low, Mid))',
    )
  })

  it('starts from master or the tag that is named, and names the others', () => {
    const api = { tasks: [task(1, 'Routes', 'pending')] }
    const text = file([task(1, 'Scaffold', 'pending')], { api })
    expect(read(text).remarks).toEqual(['Other tags, which <file>#<tag> imports: api.'])
    expect(shapeOf(read(text, 'api').goal)).toBe('Tasks of api(Routes)')
    expect(shapeOf(read(file([], { api })).goal)).toBe('Tasks of api(Routes)')
    expect(() => read(text, 'ui')).toThrow('Name one of its tags, as <file>#<tag>: master, api.')
    expect(() => read(JSON.stringify({ api, ui: api }))).toThrow('api, ui.')
  })

  it('is refused with the place of a status that it does not know', () => {
    expect(() => read(file([task(1, 'A', 'soon')]))).toThrow(/^At master.tasks\[0\].status: .*"in-progress"/)
  })
})
