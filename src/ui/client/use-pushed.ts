/** Gives components the host's pushed values, at a pace that a page can draw. */

import { useEffect, useRef, useState } from 'react'
import type { Views } from '../panel/views.ts'
import { usePage } from './page.ts'

/** One response can hold dozens of moves, each with pushes of its own. All within this time are drawn once. */
const GATHER_MS = 40

/**
 * A whole pushed value. While the plugin is off there is none, whatever the page was sent before.
 * The caller still runs for every push, so it should only hand the value to a `memo` component.
 */
export function usePushed<Key extends keyof Views>(key: Key): Views[Key] | undefined {
  const { useView, useSwitch } = usePage()
  const pushed = useView(key, (whole) => whole)
  const [shown, setShown] = useState(pushed)
  const latest = useRef(pushed)
  useEffect(() => {
    latest.current = pushed
  })

  const behind = shown !== pushed
  useEffect(() => {
    if (!behind) return undefined
    const timer = setTimeout(() => setShown(() => latest.current), GATHER_MS)
    return () => clearTimeout(timer)
  }, [behind, shown])

  return useSwitch() === 'off' ? undefined : shown
}
