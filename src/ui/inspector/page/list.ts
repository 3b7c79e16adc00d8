/** A list box of any length: only the rows in view are in the document. */

import { firstRow, rangeOf, revealRow, rowAfter } from '../../row-window.ts'
import { element } from './dom.ts'

export interface Rows<Item> {
  readonly items: readonly Item[]
  readonly selected: Item | undefined
  readonly draw: (item: Item) => HTMLElement
}

export class List<Item> {
  readonly #box: HTMLElement
  readonly #rowHeight: number
  readonly #canvas = element('div', { role: 'presentation' })
  #rows: Rows<Item> | undefined

  constructor(box: HTMLElement, rowHeight: number, choose: (item: Item) => void) {
    this.#box = box
    this.#rowHeight = rowHeight
    const chooseAt = (index: number): void => {
      const item = this.#rows?.items[index]
      if (item !== undefined) choose(item)
    }
    box.append(this.#canvas)
    box.addEventListener('scroll', () => this.#paint())
    new ResizeObserver(() => this.#paint()).observe(box)
    // Rows are replaced as events arrive, so a press may never become a click on the same row.
    this.#canvas.addEventListener('mousedown', ({ clientY }) =>
      chooseAt(Math.floor((clientY - this.#canvas.getBoundingClientRect().top) / rowHeight)),
    )
    box.addEventListener('keydown', (event) => {
      const { pageSize } = rangeOf(box, rowHeight)
      const index = rowAfter(event.key, this.#selectedIndex(), this.#rows?.items.length ?? 0, pageSize)
      if (index === undefined) return
      event.preventDefault()
      chooseAt(index)
    })
  }

  /** Shows these rows, and scrolls to a newly selected one. Rows added above do not move those being read. */
  show(rows: Rows<Item>): void {
    const moved = rows.selected !== this.#rows?.selected
    const first = firstRow(this.#box, this.#rowHeight)
    const anchor = first > 0 ? this.#rows?.items[first] : undefined
    this.#rows = rows
    this.#canvas.style.height = `${rows.items.length * this.#rowHeight}px`
    if (anchor !== undefined) this.#box.scrollTop += Math.max(0, rows.items.indexOf(anchor) - first) * this.#rowHeight
    if (moved) revealRow(this.#box, this.#rowHeight, this.#selectedIndex())
    this.#paint()
  }

  #selectedIndex(): number {
    return this.#rows?.selected === undefined ? -1 : this.#rows.items.indexOf(this.#rows.selected)
  }

  #paint(): void {
    if (!this.#rows) return
    const { items, selected, draw } = this.#rows
    const { from: first, to } = rangeOf(this.#box, this.#rowHeight)
    const rows = items.slice(first, to).map((item, offset) => {
      const row = Object.assign(draw(item), {
        id: `${this.#box.id}-${first + offset}`,
        role: 'option',
        ariaSelected: String(item === selected),
        ariaPosInSet: String(first + offset + 1),
        ariaSetSize: String(items.length),
      })
      Object.assign(row.style, { top: `${(first + offset) * this.#rowHeight}px`, height: `${this.#rowHeight}px` })
      return row
    })
    this.#canvas.replaceChildren(...rows)
    this.#box.setAttribute('aria-activedescendant', rows.find((row) => row.ariaSelected === 'true')?.id ?? '')
  }
}
