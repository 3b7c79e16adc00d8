/** Sizes and places lines of text from fixed font metrics, so that a layout is the same on every machine. */

import type { Frame, Span, Text } from '../../src/ui/chart/chart.ts'
import type { Line } from './wording.ts'

const MONO = 7.25
const NOTE = 5.9
const NAME = 8.8

const widthOf = ([tone, text]: Span): number => text.length * (tone === 'name' ? NAME : tone === 'note' ? NOTE : MONO)
const heightOf = (line: Line): number => (line[0]?.[0] === 'name' ? 21 : 16)
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)

/** The room around a block of text, across and down. */
export type Margin = readonly [x: number, y: number]

export const sizeOf = (lines: readonly Line[], [across, down]: Margin): { width: number; height: number } => ({
  width: 2 * Math.ceil(Math.max(...lines.map((line) => sum(line.map(widthOf)))) / 2 + across),
  height: sum(lines.map(heightOf)) + 2 * down,
})

export const placeLines = (lines: readonly Line[], x: number, y: number, [across, down]: Margin): Text[] =>
  lines.map((spans, index) => ({
    at: [x + across, y + down + sum(lines.slice(0, index).map(heightOf)) + (spans[0]?.[0] === 'name' ? 15 : 12)],
    spans,
  }))

export const centre = (text: Text, { x, y, width, height }: Frame): Text => ({
  ...text,
  at: [x + width / 2, y + Math.round(height / 2) + 5],
  centred: true,
})

/** The room that a placed line takes. */
export function frameOf({ at: [x, y], spans, centred }: Text): Frame {
  const size = sizeOf([spans], [0, 0])
  return { x: centred ? x - size.width / 2 : x, y: y - 12, ...size }
}
