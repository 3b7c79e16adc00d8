/** Keeps a long list cheap: says which rows of one height are in view, and keeps one of them there. */

import { useLayoutEffect, useRef, useState, type RefObject } from 'react'

export const ROW_HEIGHT = 28
/** Rows drawn beyond each edge, so that a fast scroll finds them ready. */
const MARGIN = 12

export interface ListWindow {
  /** These two go on the scrolling element. */
  readonly ref: RefObject<HTMLDivElement>
  readonly onScroll: () => void
  /** The rows to draw, `to` excluded. */
  readonly from: number
  readonly to: number
  readonly pageSize: number
  /** Brings a row into view, and follows again. */
  readonly reveal: (index: number) => void
}

const shows = (box: HTMLElement, index: number): boolean =>
  (index + 1) * ROW_HEIGHT > box.scrollTop && index * ROW_HEIGHT < box.scrollTop + box.clientHeight

/** The row at `followed` is kept in view, unless the person has scrolled away from it. */
export function useWindow(followed: number): ListWindow {
  const ref = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const [first, setFirst] = useState(0)
  const [height, setHeight] = useState(0)

  function reveal(index: number): void {
    const box = ref.current
    if (!box || index < 0) return
    const top = index * ROW_HEIGHT
    const isWhole = top >= box.scrollTop && top + ROW_HEIGHT <= box.scrollTop + box.clientHeight
    if (!isWhole) box.scrollTop = top - Math.floor(box.clientHeight / ROW_HEIGHT / 2) * ROW_HEIGHT
    following.current = true
    setFirst(Math.floor(box.scrollTop / ROW_HEIGHT))
  }

  function onScroll(): void {
    const box = ref.current
    if (!box) return
    following.current = shows(box, followed)
    setFirst(Math.floor(box.scrollTop / ROW_HEIGHT))
  }

  useLayoutEffect(() => {
    const box = ref.current
    if (!box) return undefined
    const observer = new ResizeObserver(() => setHeight(box.clientHeight))
    setHeight(box.clientHeight)
    observer.observe(box)
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    if (following.current) reveal(followed)
  }, [followed, height])

  const pageSize = Math.floor(height / ROW_HEIGHT)
  return { ref, onScroll, reveal, pageSize, from: Math.max(0, first - MARGIN), to: first + pageSize + MARGIN }
}
