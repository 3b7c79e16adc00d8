import { describe, expect, it } from 'vitest'
import { explore } from './graph/explore.ts'
import { report } from './graph/report.ts'
import { QUICK_CHECKS } from './machines/index.ts'
import { RUN_PATH_CHECKS } from './machines/run.ts'
import { checkTrees, treeModel } from './machines/tree.ts'

const size = process.env.TREE_SIZE ?? '3x2'
if (!/^[1-9]x\d$/.test(size)) throw new Error('TREE_SIZE is tasks by steps, such as 3x3.')
const [tasks, steps] = size.split('x').map(Number)

const anyOrder = process.env.TREE_ORDER !== 'every'

const WIDE_CHECKS = {
  ...RUN_PATH_CHECKS,
  [`every tree of up to ${tasks} × ${steps} keeps the rules`]: () => checkTrees({ tasks, steps, anyOrder }),
  'every tree of up to 2 × 2 keeps the rules in every order': () => checkTrees({ tasks: 2, steps: 2 }),
  'every tree of up to 2 × 1 with a check keeps the rules': () => checkTrees({ tasks: 2, steps: 1, checks: 1 }),
  'every import of up to 2 × 2 keeps the rules': () =>
    checkTrees({ tasks: 2, steps: 2, imports: true, anyOrder: true }),
}

describe('the machines', { timeout: anyOrder ? 900_000 : 3_600_000 }, () => {
  for (const [name, check] of Object.entries({ ...QUICK_CHECKS, ...WIDE_CHECKS })) {
    it(name, () => {
      const covered = check()
      if (covered) report(name, covered)
    })
  }
})

describe('a broken rule', () => {
  it('is reported with the shortest sequence of calls that shows it', () => {
    const inspect = ({ plan }) => {
      if (plan.waived) throw new Error('The gate was waived.')
    }
    expect(() => explore({ ...treeModel({ tasks: 2, steps: 2 }), inspect })).toThrow(
      [
        'The gate was waived.',
        '',
        'The shortest sequence that shows it:',
        '  1. tree_task_create {"goal":{"title":"Goal","children":[{"title":"Task","children":[]}]}}',
        '  2. tree_task_drop {"id":"g1.1","reason":"Not needed."}',
        '  3. the person writes',
      ].join('\n'),
    )
  })
})
