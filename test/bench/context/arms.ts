/** The set-ups that are compared, by the names that `--arms` takes. */

import type { HostOptions } from '../../support/host.ts'
import { masking } from './masking.ts'
import { inHostWords, longer, type Variant } from './variants.ts'

export interface Arm {
  name: string
  /** The plugin's config. Without it the plugin is left out. */
  config?: object
  /** Whether the model writes its todo lists as a tree, and not with `todo_write`. */
  plans?: boolean
  /** Mounts the host's compaction, for a model with this context window. */
  window?: number
  setup?: HostOptions['setup']
  /** Changes the results, here and in the stock run that this arm is compared with. */
  variant?: Variant
}

const defaults = { config: {}, plans: true }

export const ARMS = {
  stock: { name: 'Stock DSH' },
  compaction: { name: 'DSH compaction, 64k window', window: 64_000 },
  masking: { name: 'Masking all but the last 10 results, in 20k batches', setup: masking },
  folds: { name: 'Node folds only', config: { trimTokens: 0 }, plans: true },
  trimming: { name: 'Trimming only', config: {} },
  defaults: { name: 'Task tree, default settings', ...defaults },
  worded: { name: "The same, results in DSH's own words", ...defaults, variant: inHostWords },
  x2: { name: 'The same, results twice as long', ...defaults, variant: longer(2) },
  x4: { name: 'The same, results four times as long', ...defaults, variant: longer(4) },
} satisfies Record<string, Arm>
