/** The chart's shapes, in the data's own units: requests across, and tokens up. */

import type { Column } from '../../../state/series.ts'

/** A column with its place, and its sizes for one request. */
export interface Bar {
  /** The number of requests before it, and up to its end. */
  readonly from: number
  readonly to: number
  readonly sent: number
  readonly peak: number
  readonly without: number
}

export function barsOf(columns: readonly Column[]): Bar[] {
  let to = 0
  return columns.map(({ requests, sent, peak, without }) => {
    to += requests
    return { from: to - requests, to, sent: sent / requests, peak, without: without / requests }
  })
}

/** The least round number, with a round half, that no bar exceeds. */
export function topOf(bars: readonly Bar[]): number {
  const most = Math.max(10, ...bars.flatMap(({ peak, without }) => [peak, without]))
  const unit = 10 ** Math.floor(Math.log10(most))
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((factor) => unit * factor >= most) ?? 10)
}

/** The bottom and top of each band. So the area of `saved` less that of `lost` is the session's saving. */
export const BANDS = {
  sent: ({ sent, without }) => [0, Math.min(sent, without)],
  saved: ({ sent, without }) => [sent, Math.max(sent, without)],
  lost: ({ sent, without }) => [Math.min(sent, without), sent],
} satisfies Record<string, (bar: Bar) => [number, number]>

export type Band = keyof typeof BANDS

export const bandPath = (bars: readonly Bar[], band: Band): string =>
  bars
    .map((bar) => {
      const [bottom, top] = BANDS[band](bar)
      return `M${bar.from} ${bottom}H${bar.to}V${top}H${bar.from}z`
    })
    .join('')

export const peakPath = (bars: readonly Bar[]): string =>
  bars.map(({ from, to, peak }) => `${from === 0 ? 'M0 ' : 'V'}${peak}H${to}`).join('')
