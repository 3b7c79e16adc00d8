/** The rows of a long list that are in view, as React state, with one of them kept there. */

import { useLayoutEffect, useRef, useState, type RefObject } from 'react'
import { NO_ROWS, rangeOf, revealRow, showsRow, type RowRange } from '../row-window.ts'

export const ROW_HEIGHT = 28

export interface ListWindow extends RowRange {
  /** These two go on the scrolling element. */
  readonly ref: RefObject<HTMLDivElement>
  readonly onScroll: () => void
  /** Brings a row into view, and follows again. */
  readonly reveal: (index: number) => void
}

/** The row at `followed` is kept in view, unless the person has scrolled away from it. */
export function useWindow(followed: number): ListWindow {
  const ref = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const [range, setRange] = useState(NO_ROWS)

  function measure(box: HTMLElement): void {
    const now = rangeOf(box, ROW_HEIGHT)
    setRange((old) => (old.to === now.to && old.pageSize === now.pageSize ? old : now))
  }

  function reveal(index: number): void {
    if (!ref.current || index < 0) return
    revealRow(ref.current, ROW_HEIGHT, index)
    following.current = true
    measure(ref.current)
  }

  function onScroll(): void {
    if (!ref.current) return
    following.current = showsRow(ref.current, ROW_HEIGHT, followed)
    measure(ref.current)
  }

  useLayoutEffect(() => {
    const box = ref.current
    if (!box) return undefined
    const observer = new ResizeObserver(() => measure(box))
    measure(box)
    observer.observe(box)
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    if (following.current) reveal(followed)
  }, [followed, range.pageSize])

  return { ref, onScroll, reveal, ...range }
}
