/** Draws the size of each request in two runs of the same work. */

import { styleText } from 'node:util'
import { clip, number } from '../../src/protocol/strings.ts'
import { dim } from './print.ts'

/** One request, named after the reply that it got. */
export interface Row {
  readonly label: string
  readonly withPlugin: number
  readonly without: number
}

const LABEL = 34
const FIGURE = 8
const BAR = 24
const COLUMN = FIGURE + 1 + BAR

export const sum = (sizes: readonly number[]): number => sizes.reduce((total, size) => total + size, 0)

const SUMMARIES: Record<string, (sizes: readonly number[]) => number> = {
  'Largest request': (sizes) => Math.max(...sizes),
  'Last request': (sizes) => sizes.at(-1) ?? 0,
  'All requests together': sum,
  'Number of requests': (sizes) => sizes.length,
}

export function chart(rows: readonly Row[]): string[] {
  const runs = [rows.map((row) => row.withPlugin), rows.map((row) => row.without)]
  const largest = Math.max(...runs.flat())
  const figure = (size: number): string => number(size).padStart(FIGURE)
  const bar = (size: number, colour: 'cyan' | 'gray'): string =>
    `${figure(size)} ${styleText(colour, '█'.repeat(Math.ceil((BAR * size) / largest)).padEnd(BAR))}`
  const line = (label: string, ...cells: string[]): string =>
    `  ${clip(label, LABEL - 2).padEnd(LABEL)}${cells.map((cell) => cell.padEnd(COLUMN)).join('')}`.trimEnd()
  return [
    dim(line('The model replies', '  With the plugin', '  Without it')),
    ...rows.map((row) => line(row.label, bar(row.withPlugin, 'cyan'), bar(row.without, 'gray'))),
    '',
    ...Object.entries(SUMMARIES).map(([label, of]) => line(label, ...runs.map((sizes) => figure(of(sizes))))),
  ]
}
