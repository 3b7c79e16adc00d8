/** How much a digest may say of work that has left the context. It says less as the work grows old. */

/** Each this many responses, what a digest may say of a piece of work halves. All digests together are so bounded. */
const HALF_LIFE = 40

/** The most characters for one source, while it is new. What the model wrote itself is what it misses most. */
export const ALLOWANCE = {
  written: 700,
  read: 400,
  output: 150,
  failure: 600,
  remark: 160,
  answer: 200,
}

/** A summary has a result to say what matters, so its index gets this share of each allowance. */
export const SUMMARY_SHARE = 0.5

/** The most characters in the index of one digest, and of one summary. */
export const MAX_INDEX = { digest: 8000, summary: 2000 }

/** The share of its allowance that is left to work of this age. */
export const fadingOf = (age: number): number => 0.5 ** (age / HALF_LIFE)

/** About how many tokens a digest spends on a response of this size and age. */
export const indexTokensOf = (tokens: number, age: number): number => Math.min(20 + tokens / 15, 200) * fadingOf(age)
