/** When trimming pays. Pure arithmetic on token counts. */

/** One run of stale work at which a trim could start. The trim would take every later run too. */
export interface Candidate {
  /** By how many tokens trimming this run shrinks the context. */
  readonly gain: number
  /** For how many requests those tokens have been carried, on average. */
  readonly age: number
  /** The tokens that the provider must read at full price if the trim starts here, and otherwise would not. */
  readonly uncached: number
  /** By how much `uncached` will have fallen one request from now. Negative if it will have grown. */
  readonly relief: number
}

/** How many cached tokens cost as much as one that is not. Price lists run from 10 to 50, and this is near their geometric mean. */
const MISS_PRICE = 20

/**
 * The index of the first candidate to trim, with all after it; or `undefined` to wait.
 *
 * Keeping stale work is rent, and a trim is a purchase. Nobody knows how long the session will last, so the
 * trim is made once the rent paid has reached its price, unless one more request's rent gets a better price.
 */
export function firstToTrim(candidates: readonly Candidate[], trimTokens: number): number | undefined {
  let best: { index: number; worth: number; cheaperNext: boolean } | undefined
  let [gain, rent] = [0, 0]
  for (const [index, candidate] of [...candidates.entries()].toReversed()) {
    gain += candidate.gain
    rent += candidate.gain * candidate.age
    const worth = rent - MISS_PRICE * candidate.uncached
    if (gain >= trimTokens && worth >= (best?.worth ?? 0))
      best = { index, worth, cheaperNext: MISS_PRICE * candidate.relief > gain }
  }
  return best?.cheaperNext ? undefined : best?.index
}
