/** Lays out a machine. The regions of a parallel state share no arrows, so each is laid out alone and they are stacked. */

import type { AnyStateNode } from 'xstate'
import type { Box, Chart, Point } from '../../src/ui/chart/chart.ts'
import { clutterOf } from './clutter.ts'
import { placeLines, sizeOf } from './measure.ts'
import { kindOf, layOutRegion, PADDING, pathOf, STATE_MARGIN, type Trial } from './region.ts'
import { childrenOf, headingOf, type Detail } from './wording.ts'

const COLUMNS = 110

/** No one setting of ELK suits every region, so each of these is tried. */
const TRIALS = [1, 2, 3].flatMap((seed) =>
  (['NETWORK_SIMPLEX', 'BRANDES_KOEPF'] as const).flatMap((placement): Trial[] => [
    ...[0, 0.25, 1].map((indent) => ({ direction: 'DOWN' as const, placement, seed, indent })),
    { direction: 'RIGHT', placement, seed, indent: 0 },
  ]),
)

async function bestOf(region: AnyStateNode, detail: Detail, corner: Point): Promise<Chart> {
  const charts = await Promise.all(TRIALS.map((trial) => layOutRegion(region, detail, corner, trial)))
  return charts.reduce((best, chart) => (clutterOf(chart, detail) < clutterOf(best, detail) ? chart : best))
}

export async function layOut(state: AnyStateNode, detail: Detail, [x, y]: Point = [0, 0]): Promise<Chart> {
  if (state.type !== 'parallel') return bestOf(state, detail, [x, y])
  const heading = headingOf(state, detail, COLUMNS)
  let { width, height } = sizeOf(heading, STATE_MARGIN)
  const regions: Chart[] = []
  for (const child of childrenOf(state)) {
    const region = await layOut(child, detail, [x + PADDING, y + height])
    regions.push(region)
    width = Math.max(width, region.width + 2 * PADDING)
    height += region.height + PADDING
  }
  const texts = placeLines(heading, x, y, STATE_MARGIN)
  const stretch = (box: Box): Box => (box.kind === 'region' ? { ...box, width: width - 2 * (box.x - x) } : box)
  return {
    id: state.key,
    width,
    height,
    boxes: [
      { state: pathOf(state), kind: kindOf(state), x, y, width, height, texts },
      ...regions.flatMap(({ boxes }) => boxes.map(stretch)),
    ],
    origins: regions.flatMap(({ origins }) => origins),
    arrows: regions.flatMap(({ arrows }) => arrows),
  }
}
