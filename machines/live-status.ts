/** Where a run stands for the person who watches it: whether it is at rest, and if not, what it waits for. */

import { activitiesOf, type Activity, type ActivityState } from './activity.ts'
import { isPaused } from './paused.ts'
import type { RunStatus } from './run.ts'

export interface LiveStatus extends RunStatus {
  /** The run has been told to come to rest, and has not. */
  readonly pausing: boolean
  /** What has to end before the run is at rest. It is empty while a turn goes on freely. */
  readonly waitsFor: readonly Activity[]
}

const isStopped = ({ stopReason }: RunStatus): boolean => stopReason === 'stopped' || stopReason === 'interrupted'

/** Whether a turn is open and may take more steps. A stop, unlike a pause, lets it. */
export const runsFreely = (status: RunStatus): boolean => status.busy && !isPaused(status)

export function liveStatusOf(status: RunStatus, activity: ActivityState): LiveStatus {
  if (runsFreely(status)) return { ...status, pausing: false, waitsFor: [] }
  const waitsFor = activitiesOf(activity)
  const atRest = !status.busy && waitsFor.length === 0
  return { ...status, pausing: !atRest && (isPaused(status) || isStopped(status)), waitsFor }
}
