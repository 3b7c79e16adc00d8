/** The tree as the list of rows that it shows, and how the keyboard moves in that list. */

import type { NodeView } from '../../panel/views.ts'
import { rowAfter } from '../../row-window.ts'

export interface Row {
  readonly node: NodeView
  readonly parent: string | undefined
  readonly depth: number
  /** The row's place among its shown siblings, from 1, and their number. */
  readonly place: number
  readonly siblings: number
  /** `undefined` when there is nothing to open. */
  readonly open: boolean | undefined
}

/** The nodes that were found, and their ancestors. */
export function pruned(nodes: readonly NodeView[], isFound: (id: string) => boolean): NodeView[] {
  return nodes.flatMap(({ children = [], ...own }) => {
    const below = pruned(children, isFound)
    if (below.length > 0) return { ...own, children: below }
    return isFound(own.id) ? own : []
  })
}

export function rowsOf(nodes: readonly NodeView[], isOpen: (node: NodeView) => boolean, above?: Row): Row[] {
  return nodes.flatMap((node, index) => {
    const row = {
      node,
      parent: above?.node.id,
      depth: above ? above.depth + 1 : 0,
      place: index + 1,
      siblings: nodes.length,
      open: node.children && isOpen(node),
    }
    return row.open ? [row, ...rowsOf(node.children ?? [], isOpen, row)] : row
  })
}

export type Move = { readonly select: string | undefined } | { readonly toggle: Row }

/** What a key does at a row, as the ARIA tree pattern has it; `undefined` for a key that is not the tree's. */
export function moveFor(key: string, rows: readonly Row[], index: number, pageSize: number): Move | undefined {
  const row = rows[index]
  const to = (target: number): Move => ({ select: rows[target]?.node.id })
  const [stay, target] = [to(Math.max(0, index)), rowAfter(key, index, rows.length, pageSize)]
  if (target !== undefined) return to(target)
  switch (key) {
    case 'ArrowRight':
      if (row?.open === undefined) return stay
      return row.open ? to(index + 1) : { toggle: row }
    case 'ArrowLeft':
      return row?.open ? { toggle: row } : { select: row?.parent }
    case 'Enter':
    case ' ':
      return row?.open === undefined ? stay : { toggle: row }
    default:
      return undefined
  }
}
