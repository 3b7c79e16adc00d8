/** Dragging a row to the place of one of its siblings. */

import { useState, type DragEvent, type HTMLAttributes } from 'react'

export interface Reordering {
  /** The selected node and the siblings whose places it may take, in order. */
  readonly order: readonly string[]
  readonly place: (id: string, target: string) => void
}

type RowProps = HTMLAttributes<HTMLElement> & { readonly 'data-drop'?: 'before' | 'after' }

/** Gives the props of each row. Only the selected row is dragged, and pressing a row selects it. */
export function useDrag(selected: string, { order, place }: Reordering): (id: string) => RowProps {
  const [drag, setDrag] = useState<{ readonly id: string; readonly over?: string }>()
  const sideOf = (id: string): RowProps['data-drop'] => {
    const [from, to] = [order.indexOf(drag?.id ?? ''), order.indexOf(id)]
    return from < 0 || to < 0 || from === to ? undefined : to < from ? 'before' : 'after'
  }

  function hover(event: DragEvent, id: string): void {
    const over = sideOf(id) && id
    if (over) event.preventDefault()
    if (drag && drag.over !== over) setDrag({ ...drag, over })
  }

  return (id) => ({
    draggable: id !== selected || order.length !== 1,
    'data-drop': drag?.over === id ? sideOf(id) : undefined,
    onDragStart(event) {
      // Firefox starts no drag without data, and plain text could be dropped into the composer.
      event.dataTransfer.setData('application/x-task-tree', id)
      event.dataTransfer.effectAllowed = 'move'
      setDrag({ id })
    },
    onDragEnter: (event) => hover(event, id),
    onDragOver: (event) => hover(event, id),
    onDrop: () => drag && place(drag.id, id),
    onDragEnd: () => setDrag(undefined),
  })
}
