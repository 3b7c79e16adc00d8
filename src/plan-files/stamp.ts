/** An export's first line: it names the format, and its digest shows whether anybody has changed the rest. */

import { createHash } from 'node:crypto'

export const FORMAT = 2

const STAMP = /^\s*<!--\sdsh-tree-task-machine\splan,\sformat\s(\d+)(?:,\s\w+)?\s-->$/

/** The format that a line names, if it is a stamp. */
export const formatIn = (line: string): number | undefined => Number(STAMP.exec(line)?.[1]) || undefined

/** Git may change line ends, and an editor add a BOM. Neither is a change to the plan. */
function stampOf(body: string): string {
  const digest = createHash('sha256').update(body.replaceAll('\r', '')).digest('hex').slice(0, 12)
  return `<!-- dsh-tree-task-machine plan, format ${FORMAT}, ${digest} -->`
}

const bodyOf = (text: string): string => text.slice(text.indexOf('\n') + 1)

export const stamped = (body: string): string => `${stampOf(body)}\n${body}`

export const isUntouchedExport = (text: string): boolean => text.trimStart().startsWith(stampOf(bodyOf(text)))

/** `after` is our own edit of `before`, so an untouched export stays one. */
export const restamped = (before: string, after: string): string =>
  after.replace(stampOf(bodyOf(before)), stampOf(bodyOf(after)))
