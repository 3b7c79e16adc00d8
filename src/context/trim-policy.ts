/** When trimming pays. Pure arithmetic on token counts. */

/** A place at which a trim could start. The trim would take all stale work from there on. */
export interface Candidate {
  /** By how many tokens the trim would shrink the context. */
  readonly gain: number
  /** Those tokens, each times the number of requests that have carried it. */
  readonly carried: number
  /** The tokens that the provider must read at full price after the trim, and otherwise would not. */
  readonly uncached: number
  /** By how much `uncached` falls with each request that the trim waits. Negative if it grows. */
  readonly falling: number
}

/** How many cached tokens cost as much as one that is not. Price lists run from 10 to 50, and this is near their geometric mean. */
const MISS_PRICE = 20
/** A session is taken to go on for this share of the requests that it has had. */
const OUTLOOK = 0.5
/** Older work was mostly kept because it was needed, so only this many requests count as having carried it in vain. */
const MAX_CARRIED = 17

export const carriedBy = (tokens: number, age: number): number => tokens * Math.min(age, MAX_CARRIED)

/**
 * The candidate at which to start a trim, or `undefined` to wait.
 *
 * Nobody knows how long the session will last. So a trim is made once carrying the stale work has cost as much as
 * the trim will, and only if it pays back in the time that the session is likely to have left.
 * It waits a request if that lowers its price by more than the request costs.
 */
export function bestStart<C extends Candidate>(
  candidates: readonly C[],
  least: number,
  requests: number,
): C | undefined {
  const priceOf = ({ uncached }: Candidate): number => MISS_PRICE * uncached
  const worthOf = (candidate: Candidate): number => candidate.carried - priceOf(candidate)
  let best: C | undefined
  for (const candidate of candidates) {
    const pays = candidate.gain >= least && candidate.gain * requests * OUTLOOK >= priceOf(candidate)
    if (pays && worthOf(candidate) >= (best ? worthOf(best) : 0)) best = candidate
  }
  return best && MISS_PRICE * best.falling > best.gain ? undefined : best
}
