/** Keeps a long list cheap: says which rows of one height are in view, and moves among them. Both pages use it. */

/** Rows drawn beyond each edge, so that a fast scroll finds them ready. */
const MARGIN = 12

/** The element that scrolls. */
interface Scroller {
  scrollTop: number
  readonly clientHeight: number
}

export interface RowRange {
  /** The rows to draw, `to` excluded. */
  readonly from: number
  readonly to: number
  /** How many whole rows fit in view. */
  readonly pageSize: number
}

export const NO_ROWS: RowRange = { from: 0, to: 0, pageSize: 0 }

/** The index of the topmost row in view. */
export const firstRow = (box: Scroller, rowHeight: number): number => Math.floor(box.scrollTop / rowHeight)

export function rangeOf(box: Scroller, rowHeight: number): RowRange {
  const [first, pageSize] = [firstRow(box, rowHeight), Math.floor(box.clientHeight / rowHeight)]
  return { from: Math.max(0, first - MARGIN), to: first + pageSize + MARGIN, pageSize }
}

/** Whether any part of a row is in view. */
export const showsRow = (box: Scroller, rowHeight: number, index: number): boolean =>
  (index + 1) * rowHeight > box.scrollTop && index * rowHeight < box.scrollTop + box.clientHeight

/** Scrolls a row to the middle, unless all of it is in view. */
export function revealRow(box: Scroller, rowHeight: number, index: number): void {
  const top = index * rowHeight
  const isWhole = top >= box.scrollTop && top + rowHeight <= box.scrollTop + box.clientHeight
  if (index >= 0 && !isWhole) box.scrollTop = top - Math.floor(box.clientHeight / rowHeight / 2) * rowHeight
}

/** The row to which a key leads from `index`, or `undefined` for a key that moves neither up nor down. */
export function rowAfter(key: string, index: number, count: number, pageSize: number): number | undefined {
  const distances = { ArrowDown: 1, ArrowUp: -1, PageDown: pageSize, PageUp: -pageSize, Home: -count, End: count + 1 }
  const distance = new Map(Object.entries(distances)).get(key)
  return distance === undefined ? undefined : Math.max(0, Math.min(count - 1, index + distance))
}
