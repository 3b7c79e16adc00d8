/** The size of each message in view. */

/** Plain JSON, in the order of the log. */
export type Sizes = (readonly [seq: number, tokens: number])[]

/** Takes messages out, and gives their size together. A seq that is not in view counts nothing. */
export function takeOut(sizes: Sizes, seqs: readonly number[]): number {
  const hidden = new Set(seqs)
  let oldest = Infinity
  for (const seq of hidden) oldest = Math.min(oldest, seq)
  let tokens = 0
  for (const sized of sizes.splice(sizes.findLastIndex((each) => each[0] < oldest) + 1)) {
    if (hidden.has(sized[0])) tokens += sized[1]
    else sizes.push(sized)
  }
  return tokens
}
