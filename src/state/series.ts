/** The sizes of a session's requests, in a bounded number of columns that lose neither a token nor a peak. */

/** Sums over some adjacent requests, and the largest of them. The last two count only requests that did work. */
type Sums = readonly [sent: number, peak: number, unfolded: number, burdened: number]

/** Plain JSON. Each column holds `stride` requests, and the last up to as many. */
export interface Series {
  columns: Sums[]
  stride: number
}

export const MAX_COLUMNS = 120
const NONE: Sums = [0, 0, 0, 0]

const join = (a = NONE, b = NONE): Sums => [a[0] + b[0], Math.max(a[1], b[1]), a[2] + b[2], a[3] + b[3]]

const addToLast = ({ columns }: Series, more: Sums): void => void columns.push(join(columns.pop(), more))

const halved = (sums: readonly Sums[]): Sums[] =>
  Array.from({ length: sums.length / 2 }, (_, index) => join(sums[2 * index], sums[2 * index + 1]))

/** Adds a request of size `sent` to a series that has `count`. */
export function addRequest(series: Series, count: number, sent: number): void {
  const request: Sums = [sent, sent, 0, 0]
  if (count % series.stride > 0) return addToLast(series, request)
  if (series.columns.length === MAX_COLUMNS) {
    series.columns = halved(series.columns)
    series.stride *= 2
  }
  series.columns.push(request)
}

/** Notes that the latest request did work, and so would have been made without the plugin too. */
export const addWork = (series: Series, unfolded: number, withOwnPrompt: boolean): void =>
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
export const columnsOf = ({ columns, stride }: Series, count: number, ownPromptTokens: number): Column[] =>
  columns.map(([sent, peak, unfolded, burdened], index) => ({
    requests: Math.min(stride, count - index * stride),
    sent,
    peak,
    without: unfolded - burdened * ownPromptTokens,
  }))
