/** What a provider's prompt cache holds of the context, as far as the log tells. */

import type { Block } from './blocks.ts'

/** Places are counted in tokens from the first message. */
export interface CacheMap {
  /** For each block: where it starts, and the last place up to there at which a request can leave the cache. */
  readonly places: readonly { readonly start: number; readonly exit: number }[]
  /** Where the cached part ends if nothing more is changed. */
  readonly end: number
  /** The size of the whole context. */
  readonly size: number
}

/**
 * A cache serves only prefixes that ended an earlier request, or at which two requests parted. Those are the
 * places before each block that is newer than all before it: a rewrite spoils the places behind it.
 */
export function cacheMapOf(blocks: readonly Block[], responses: number): CacheMap {
  let [size, exit, newest] = [0, 0, -1]
  let end: number | undefined
  const places = []
  for (const { loggedAt, changedAt, tokens, unit, messages } of blocks) {
    if (loggedAt > newest) {
      exit = size
      newest = loggedAt
    }
    // The provider has cached its own latest response, but not the results that follow it.
    if (changedAt === responses) end ??= unit?.kind === 'group' ? size + (messages[0]?.cost ?? 0) : exit
    places.push({ start: size, exit })
    size += tokens
  }
  return { places, end: end ?? size, size }
}
