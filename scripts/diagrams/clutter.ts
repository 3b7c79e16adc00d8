/** Judges how hard a layout is to read. */

import type { Chart, Frame, Text } from '../../src/ui/chart/chart.ts'
import { frameOf } from './measure.ts'
import type { Detail } from './wording.ts'

/** An outline must fit a README; the rules are opened by themselves, in a whole window. */
const PAGE_WIDTH = { outline: 860, rules: 1300 }

/** Arrows run only across and down, so each stretch is a frame with no width or no height. */
const stretchesOf = ({ arrows }: Chart): Frame[] =>
  arrows.flatMap(({ points }) =>
    points.slice(1).map(([x, y], index) => {
      const [fromX, fromY] = points[index] ?? [x, y]
      return { x: Math.min(x, fromX), y: Math.min(y, fromY), width: Math.abs(x - fromX), height: Math.abs(y - fromY) }
    }),
  )

const overlap = (a: Frame, b: Frame): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** The lines of text inside states that an arrow runs through. */
export function struckTexts(chart: Chart): Text[] {
  const stretches = stretchesOf(chart)
  return chart.boxes.flatMap(({ texts }) => texts).filter((text) => stretches.some((s) => overlap(s, frameOf(text))))
}

/** Less is better. The unit is a pixel of height. */
export function clutterOf(chart: Chart, detail: Detail): number {
  const stretches = stretchesOf(chart)
  const crossings = stretches.flatMap((a) => stretches.filter((b) => overlap(a, b))).length / 2
  const length = stretches.reduce((sum, { width, height }) => sum + width + height, 0)
  const tangle = 10_000 * struckTexts(chart).length + 100 * crossings + 5 * stretches.length + length / 20
  return tangle + chart.height + 2 * Math.max(0, chart.width - PAGE_WIDTH[detail])
}
