/** The sizes of a session's requests, in a bounded number of columns that lose neither a token nor a peak. */

/** Sums over some adjacent requests, and the largest of them. The last two count only requests that did work. */
type Sums = readonly [sent: number, peak: number, unfolded: number, burdened: number]

/** Plain JSON. Each of `sums` but the last holds `stride` requests. */
export interface Series {
  readonly sums: readonly Sums[]
  readonly stride: number
}

export const MAX_COLUMNS = 120
const NONE: Sums = [0, 0, 0, 0]

export const emptySeries: Series = { sums: [], stride: 1 }

const join = (a = NONE, b = NONE): Sums => [a[0] + b[0], Math.max(a[1], b[1]), a[2] + b[2], a[3] + b[3]]

const addToLast = ({ sums, stride }: Series, more: Sums): Series => ({
  sums: [...sums.slice(0, -1), join(sums.at(-1), more)],
  stride,
})

const halved = ({ sums, stride }: Series): Series => ({
  sums: Array.from({ length: sums.length / 2 }, (_, index) => join(sums[2 * index], sums[2 * index + 1])),
  stride: stride * 2,
})

/** Adds a request of size `sent` to a series that has `count`. */
export function withRequest(series: Series, count: number, sent: number): Series {
  const request: Sums = [sent, sent, 0, 0]
  if (count % series.stride > 0) return addToLast(series, request)
  const { sums, stride } = series.sums.length === MAX_COLUMNS ? halved(series) : series
  return { sums: [...sums, request], stride }
}

/** Notes that the latest request did work, and so would have been made without the plugin too. */
export const withWork = (series: Series, unfolded: number, withOwnPrompt: boolean): Series =>
  addToLast(series, [0, 0, unfolded, Number(withOwnPrompt)])

/** Some adjacent requests. Over all columns, `without` less `sent` is the session's saving. */
export interface Column {
  readonly requests: number
  readonly sent: number
  readonly peak: number
  /** What they would have come to without the plugin. One that only it caused counts nothing. */
  readonly without: number
}

/** The columns of a series of `count` requests, given the size of the plugin's section and schemas. */
export const columnsOf = ({ sums, stride }: Series, count: number, ownPromptTokens: number): Column[] =>
  sums.map(([sent, peak, unfolded, burdened], index) => ({
    requests: Math.min(stride, count - index * stride),
    sent,
    peak,
    without: unfolded - burdened * ownPromptTokens,
  }))
