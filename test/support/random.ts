/** Seeded numbers, for made-up sessions and jobs. */

/** A Lehmer generator of numbers between 0 and 1. */
export function randomFrom(seed: number): () => number {
  let state = (seed * 1_234_567) % 2_147_483_647
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}
