import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { emptyTree, stepTree } from '../../machines/index.ts'
import { Refused } from '../../src/protocol/contract.ts'
import { readFlowPlan } from '../../src/plan-files/read-flow-plan.ts'
import { sample, shapeOf } from '../support/plans.ts'

/** The sample plan after an edit. */
function edited(edit) {
  const plan = JSON.parse(sample('flow.json'))
  edit(plan)
  return JSON.stringify(plan)
}

describe('a plan of dsh-tree-task-flow', () => {
  it('keeps its results and its order, and drops what was left open under a closed node', () => {
    const { goal, remarks } = readFlowPlan(sample('flow.json'))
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
    const { goal } = readFlowPlan(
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
    expect(readFlowPlan(JSON.stringify({ goals: [goal] }))).toEqual(readFlowPlan(sample('flow.json')))
  })

  it.each([
    ['broken JSON', '{\n"version": 1,\n}', /^Line 3: This is not valid JSON/],
    ['other JSON', '[]', /expected object.*"version": 1/],
    ['deep JSON', `${'['.repeat(400_000)}${']'.repeat(400_000)}`, /expected object/],
    ['another version', edited((plan) => (plan.version = 2)), /^At version: /],
    ['several goals', edited((plan) => (plan.goals = [plan.goal, plan.goal])), /^It has several goals/],
    ['no tasks', edited((plan) => (plan.goal.tasks = [])), /^At goal.tasks: must not be empty/],
    [
      'an unknown status',
      edited((plan) => (plan.goal.tasks[2].steps[1].status = 'x')),
      /^At goal.tasks\[2\].steps\[1\].status: .*"pending"/,
    ],
    [
      'a fourth level',
      edited((plan) => (plan.goal.tasks[0].steps[0].steps = [{}])),
      /^At goal.tasks\[0\].steps\[0\].steps: /,
    ],
    [
      'a long title',
      edited((plan) => (plan.goal.tasks[1].title = 't'.repeat(5000))),
      /^At goal.tasks\[1\]: .*the limit is 500/,
    ],
  ])('is refused, with the place, for %s', (_, text, message) => expect(() => readFlowPlan(text)).toThrow(message))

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
        goal = readFlowPlan(text).goal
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
