/** What the fold of each node took out of the context, and what it put there. */

import type { EntryOf } from '../host/entry.ts'
import { NO_SWAP, plus, type Swap } from './meter.ts'

export class Folds {
  readonly #swaps = new Map<string, Swap>()

  /** Zero for a node that was not folded. A shared summary counts for its first node. */
  of(id: string): Swap {
    return this.#swaps.get(id) ?? NO_SWAP
  }

  take({ from }: EntryOf<'replace'>, swap: Swap): void {
    if (typeof from !== 'object') return
    const id = from.kind === 'summary' ? from.nodes[0] : from.kind === 'stub' ? from.node : undefined
    if (id) this.#swaps.set(id, plus(this.of(id), swap))
  }
}
