/** Shields the bar and the tab from DSH's pace. Its page renders at once for each event, and a burst has hundreds. */

import { useEffect, useMemo, useSyncExternalStore } from 'react'
import { RUN_KEY, type RunView } from '../../panel/views.ts'
import { watched } from '../model/watched.ts'

export type UseProjection = <T>(key: string, pick: (run: RunView | undefined) => T) => T

const GATHER_MS = 100

/** Passes a value on at once, and of those that follow within `GATHER_MS` only the last. */
function gatherer(latest: RunView | undefined): { offer(run: RunView | undefined): void; use: UseProjection } {
  const shown = watched(latest)
  let isResting = false
  function pass(): void {
    isResting = shown.get() !== latest
    if (!isResting) return
    shown.set(latest)
    setTimeout(pass, GATHER_MS)
  }
  return {
    offer(run) {
      latest = run
      if (!isResting) pass()
    },
    use: (_key, pick) => useSyncExternalStore(shown.subscribe, () => pick(shown.get())),
  }
}

/** The host's hook, slowed. Only the caller still renders for every push. */
export function useGathered(useProjection: UseProjection, sessionId: string): UseProjection {
  const run = useProjection(RUN_KEY, (whole) => whole)
  const gathered = useMemo(() => gatherer(run), [sessionId])
  useEffect(() => gathered.offer(run), [gathered, run])
  return gathered.use
}
