/** Nests a file's blocks as a reader's eye would: under headings, by indentation, and by kind of marker. */

import type { Block } from './blocks.ts'
import { BULLET, readBox } from './markers.ts'

export type Head = Extract<Block, { kind: 'heading' | 'item' }>

/** A heading or a list item, with all that stands under it. */
export interface Entry {
  readonly head: Head
  /** The blocks that are its own: all but headings and items. */
  readonly body: Block[]
  readonly children: Entry[]
  /** The line after its last descendant. */
  end: number
  /** Whether it or a descendant is a list item, and whether one has a checkbox. */
  hasItems: boolean
  hasBoxes: boolean
}

type Item = Extract<Block, { kind: 'item' }>

/** Below every real heading. */
const BOLD_RANK = 7

const entryOf = (head: Head): Entry => ({
  head,
  body: [],
  children: [],
  end: head.end,
  hasItems: head.kind === 'item',
  hasBoxes: readBox(head.text).box !== undefined,
})

/** Where two or more lists each stand under a line in bold, those lines are headings. */
function withBoldHeadings(blocks: readonly Block[]): readonly Block[] {
  let found = 0
  const promoted = blocks.map((block, index): Block => {
    if (block.kind !== 'text' || block.indent > 0 || blocks[index + 1]?.kind !== 'item') return block
    const text = /^\*\*([^*]+)\*\*[:：]?$/.exec(block.text)?.[1]
    if (!text) return block
    found += 1
    return { ...block, kind: 'heading', rank: BOLD_RANK, text }
  })
  return found > 1 ? promoted : blocks
}

/** The numbered items whose list goes on further down. */
function continuedItems(blocks: readonly Block[]): Set<Block> {
  const continued = new Set<Block>()
  const latest = new Map<string, Block>()
  for (const block of blocks) {
    if (block.kind !== 'item' || block.family === BULLET) continue
    const list = `${block.indent} ${block.family}`
    const before = latest.get(list)
    if (before && !block.first) continued.add(before)
    latest.set(list, block)
  }
  return continued
}

class Nesting {
  readonly root = entryOf({ kind: 'heading', rank: 0, text: '', start: 0, end: 0, indent: 0 })
  /** The path from below the root to the latest entry. */
  readonly #open: Entry[] = []
  readonly #continued: Set<Block>
  /** Pairs of marker families that this file has nested without indenting. */
  readonly #habits = new Set<string>()

  constructor(blocks: readonly Block[]) {
    this.#continued = continuedItems(blocks)
    for (const block of blocks) this.#take(block)
    this.#closeWhile(() => true)
  }

  get #top(): Entry {
    return this.#open.at(-1) ?? this.root
  }

  #closeWhile(ends: (head: Head) => boolean): void {
    while (this.#open.length > 0 && ends(this.#top.head)) {
      const { end, hasItems, hasBoxes } = this.#top
      this.#open.pop()
      this.#top.end = end
      this.#top.hasItems ||= hasItems
      this.#top.hasBoxes ||= hasBoxes
    }
  }

  #take(block: Block): void {
    const top = this.#top
    const { head } = top
    if (block.kind === 'item') {
      this.#makeRoomFor(block)
    } else if (block.kind === 'heading' && !(head.kind === 'item' && block.indent > 0)) {
      this.#closeWhile((open) => open.kind === 'item' || open.rank >= block.rank)
    } else {
      // A line straight after an item's own text belongs to it, indented or not.
      const runsOn = block.start === top.end && block.indent <= head.indent
      if (!runsOn) this.#closeWhile((open) => open.kind === 'item' && open.indent >= block.indent)
      this.#top.body.push(block)
      this.#top.end = block.end
      return
    }
    const entry = entryOf(block)
    this.#top.children.push(entry)
    this.#open.push(entry)
  }

  #makeRoomFor(item: Item): void {
    const adjacent = item.start === this.#top.end
    this.#closeWhile((open) => open.kind === 'item' && open.indent > item.indent)
    const isLevel = (open: Head): open is Item => open.kind === 'item' && open.indent === item.indent
    // A sibling of the same family may lie under items that were nested without indenting.
    const outside = this.#open.findLastIndex(({ head }) => !isLevel(head) || head.family === item.family)
    const sibling = this.#open[outside]?.head
    if (sibling && isLevel(sibling)) return this.#closeWhile(() => this.#open.length > outside)
    this.#closeWhile((open) => isLevel(open) && !this.#holds(open, item, adjacent))
  }

  /** Whether an item belongs under a numbered one that is indented as far: `- a` between `1.` and `2.` does. */
  #holds(parent: Item, item: Item, adjacent: boolean): boolean {
    if (parent.family === BULLET) return false
    const habit = `${parent.family} ${item.family}`
    if (adjacent || item.first || this.#continued.has(parent)) this.#habits.add(habit)
    return this.#habits.has(habit)
  }
}

/** The whole file as one entry, whose head is an empty heading above all others. */
export const nest = (blocks: readonly Block[]): Entry => new Nesting(withBoldHeadings(blocks)).root
