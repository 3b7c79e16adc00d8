/** What a provider's prompt cache holds of the context, as far as the log tells. */

import type { Transcript } from '../state/transcript.ts'
import type { Block } from './blocks.ts'

/** Places are counted in tokens from the first message. */
export interface CacheMap {
  /** Where each block starts, and the last place up to there at which a request can leave the cache. */
  readonly places: ReadonlyMap<Block, { readonly start: number; readonly exit: number }>
  /** Where the cached part ends if nothing more is changed. */
  readonly end: number
  /** The size of the whole context. */
  readonly size: number
}

/**
 * A cache serves only prefixes that ended an earlier request, or at which two requests parted. Those are the
 * places before each block that is newer than all before it: a rewrite spoils the places behind it.
 */
export function cacheMapOf(blocks: readonly Block[], transcript: Transcript): CacheMap {
  const places = new Map<Block, { start: number; exit: number }>()
  let [size, exit, newest] = [0, 0, -1]
  let end: number | undefined
  for (const block of blocks) {
    const [first] = block.messages
    const loggedAt = (first && transcript.at(first.seq)?.loggedAt) ?? newest
    if (loggedAt > newest) [exit, newest] = [size, loggedAt]
    places.set(block, { start: size, exit })
    // The provider has cached its own latest response, but not the results that follow it.
    if (block.fresh) end ??= block.unit?.kind === 'group' ? size + (first?.tokens ?? 0) : exit
    size += block.tokens
  }
  return { places, end: end ?? size, size }
}
