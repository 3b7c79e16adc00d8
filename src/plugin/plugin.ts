/** What the parts of the enabled plugin share. */

import type { Context } from '@deepseek-ai/cordis'
import type { Config } from '../config.ts'
import type { Faults } from './faults.ts'
import type { Sessions } from './sessions.ts'

export interface Plugin {
  readonly ctx: Context
  readonly config: Config
  readonly sessions: Sessions
  readonly faults: Faults
}
