/** The size of each message in view, as immutable JSON in pages, so that adding one does not copy the rest. */

type Sized = readonly [seq: number, tokens: number]
type Page = readonly Sized[]

/** In the order of the log. Each of the `earlier` pages is full. */
export interface Sizes {
  readonly earlier: readonly Page[]
  readonly latest: Page
}

const PAGE = 32

export const noSizes: Sizes = { earlier: [], latest: [] }

function paged(earlier: readonly Page[], rest: Page): Sizes {
  if (rest.length < PAGE) return { earlier, latest: rest }
  const length = Math.floor(rest.length / PAGE)
  const full = Array.from({ length }, (_, index) => rest.slice(index * PAGE, (index + 1) * PAGE))
  return { earlier: [...earlier, ...full], latest: rest.slice(length * PAGE) }
}

/** Adds the newest message. */
export const withSize = ({ earlier, latest }: Sizes, seq: number, tokens: number): Sizes =>
  paged(earlier, latest.toSpliced(latest.length, 0, [seq, tokens]))

/** Takes messages out, and gives their size together. A seq that is not in view counts nothing. */
export function withoutSizes({ earlier, latest }: Sizes, seqs: readonly number[]): { sizes: Sizes; tokens: number } {
  const hidden = new Set(seqs)
  let oldest = Infinity
  for (const seq of hidden) oldest = Math.min(oldest, seq)
  const untouched = earlier.findLastIndex((page) => (page.at(-1)?.[0] ?? 0) < oldest) + 1
  const isRecent = untouched === earlier.length
  const kept: Sized[] = []
  let tokens = 0
  for (const sized of isRecent ? latest : [...earlier.slice(untouched), latest].flat()) {
    if (hidden.has(sized[0])) tokens += sized[1]
    else kept.push(sized)
  }
  return { sizes: paged(isRecent ? earlier : earlier.slice(0, untouched), kept), tokens }
}
