/** What Stryker runs for each mutant: the machines' quick checks, up to the first that fails. */

import { QUICK_CHECKS } from '../model/machines/index.ts'
import { RUN_CHECKS } from '../model/machines/run.ts'

// The loop's checks are the slowest, so they come first only for its own mutants.
const checks = process.env.MUTATING === 'loop' ? { ...RUN_CHECKS, ...QUICK_CHECKS } : QUICK_CHECKS
for (const check of Object.values(checks)) check()
