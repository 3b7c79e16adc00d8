/** A list box of any length: only the rows in view are in the document. */

import { element } from './dom.ts'

const SPARE_ROWS = 5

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
      const [at, last] = [this.#selectedIndex(), (this.#rows?.items.length ?? 0) - 1]
      const index = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last }[event.key]
      if (index === undefined) return
      event.preventDefault()
      chooseAt(index)
    })
  }

  /** Shows these rows, and scrolls to a newly selected one. Rows added above do not move those being read. */
  show(rows: Rows<Item>): void {
    const moved = rows.selected !== this.#rows?.selected
    const first = Math.floor(this.#box.scrollTop / this.#rowHeight)
    const anchor = first > 0 ? this.#rows?.items[first] : undefined
    this.#rows = rows
    this.#canvas.style.height = `${rows.items.length * this.#rowHeight}px`
    if (anchor !== undefined) this.#box.scrollTop += Math.max(0, rows.items.indexOf(anchor) - first) * this.#rowHeight
    const top = this.#selectedIndex() * this.#rowHeight
    const { scrollTop, clientHeight } = this.#box
    if (moved && top >= 0 && (top < scrollTop || top + this.#rowHeight > scrollTop + clientHeight))
      this.#box.scrollTop = top - clientHeight / 2
    this.#paint()
  }

  #selectedIndex(): number {
    return this.#rows?.selected === undefined ? -1 : this.#rows.items.indexOf(this.#rows.selected)
  }

  #paint(): void {
    if (!this.#rows) return
    const { items, selected, draw } = this.#rows
    const { id, scrollTop, clientHeight } = this.#box
    const first = Math.max(0, Math.floor(scrollTop / this.#rowHeight) - SPARE_ROWS)
    const shown = items.slice(first, first + Math.ceil(clientHeight / this.#rowHeight) + 2 * SPARE_ROWS)
    const rows = shown.map((item, offset) => {
      const row = Object.assign(draw(item), {
        id: `${id}-${first + offset}`,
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
