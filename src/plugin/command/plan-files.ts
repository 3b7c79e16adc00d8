/** The subcommands that move plans in and out of a session. */

import type { Subcommand } from './subcommand.ts'
import { USAGES } from '../../text/plan-files.ts'
import { CONTINUE } from '../../text/taken-plans.ts'
import { continuePlan } from './continue.ts'
import { exportGoal } from './plan-files-export.ts'
import { importGoal, syncFile } from './plan-files-import.ts'

export const PLAN_FILES: Record<string, Subcommand> = {
  export: { ...USAGES.export, accepts: () => true, run: exportGoal },
  import: { ...USAGES.import, accepts: () => true, run: importGoal },
  sync: { ...USAGES.sync, run: syncFile },
  continue: { ...CONTINUE, run: continuePlan },
}
