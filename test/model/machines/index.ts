/**
 * The checks that need nothing but the machines, the cheapest first. They are plain functions, so that the mutation
 * run can call them without a test runner. One that searches a graph returns what it covered.
 */

import { ACTIVITY_CHECKS } from './activity.ts'
import { EXAMPLES } from './examples.ts'
import { NODE_CHECKS } from './node.ts'
import { OUTCOME_CHECKS } from './outcome.ts'
import { RUN_CHECKS } from './run.ts'
import { TREE_CHECKS } from './tree.ts'

export const QUICK_CHECKS: Record<string, () => string | void> = {
  ...EXAMPLES,
  ...OUTCOME_CHECKS,
  ...ACTIVITY_CHECKS,
  ...NODE_CHECKS,
  ...TREE_CHECKS,
  ...RUN_CHECKS,
}
