/** Whether a run is paused. It stands apart so that the browser can ask without loading XState. */

import type { RunStatus } from './run.ts'

export const isPaused = ({ stopReason }: RunStatus): boolean => stopReason === 'paused' || stopReason === 'stuck'
