/** How a call is named in a row, and quoted whole. */

import { fromJson } from '../protocol/json.ts'
import { textChanged } from '../host/file-tools.ts'
import { textOf, tokensOfImages, tokensOfText } from '../host/content.ts'
import { commandOf, hasFailed } from '../host/shell.ts'
import { shortened } from '../host/paths.ts'
import { replacesAll, subjectOf } from '../host/work-tools.ts'
import { firstLine, lines, oneLine, safeCut } from '../protocol/strings.ts'
import type { Call } from '../state/units.ts'
import { asSeen } from './as-seen.ts'
import { hunkOf } from './hunk.ts'
import { withoutNextAction } from './node.ts'

const MAX_NAME = 60
const MAX_SUBJECT = 80
const MAX_LIKENESS = 400

/** How a text of a call is shown. */
type Show = (call: Call, text: string) => string
const inFull: Show = (_, text) => text

export const refOf = (call: Call): string => `r${call.number}`

/** A path from `folder` if it lies there. Of a long one the end is shown, in whole names if they fit. */
export function pathFrom(folder: string | undefined, whole: string, max = MAX_SUBJECT): string {
  const path = folder === undefined ? whole : shortened(whole, folder)
  if (path.length <= max) return oneLine(path)
  const end = path.slice(safeCut(path, path.length - max + 2))
  return `…${oneLine(end.slice(Math.max(0, end.search(/[/\\]./))))}`
}

/** For example: bash npm test (failed). */
function describe(call: Call, show: Show, max: number, folder?: string): string {
  const [file] = call.files
  const subject = file ? pathFrom(folder, file.path, max) : firstLine(show(call, subjectOf(call)), max)
  return [firstLine(call.name, MAX_NAME), subject, hasFailed(call, call.outcome) && '(failed)']
    .filter((word) => word)
    .join(' ')
}

/** A call's row in a reply that the model asked for. */
export const callRow = (call: Call, max: number): string => `${refOf(call)} ${describe(call, inFull, max)}`

/** A call's row in one of the plugin's own messages. */
export const indexRow = (call: Call, folder: string): string =>
  `${refOf(call)} ${describe(call, asSeen, MAX_SUBJECT, folder)}`

/** A text that two calls share if they run the same command or their rows would say much the same, however they came out. */
export const likenessOf = (call: Call): string =>
  commandOf(call) ?? describe({ ...call, outcome: undefined }, inFull, MAX_LIKENESS)

/** A call's arguments, with each text as it was written and not as JSON escapes it. */
export function argumentsText(call: Call, show = inFull): string {
  const value = fromJson(call.input)
  if (typeof value !== 'object' || value === null) return show(call, String(value))
  return Object.entries(value)
    .map(([key, each]) => `${key}: ${show(call, typeof each === 'string' ? each : JSON.stringify(each))}`)
    .join('\n')
}

/** A line that could pass for one with which the plugin opens a message, or opens, parts or ends a quote. */
const MARKER = /^[^\p{L}\p{N}\n\r\u2028\u2029[]*\[(end\]|r\d+[, ]|the tool's|Your own record|Task tree notice)/imu

/** A text as it is, unless it holds such a line. Then each of its lines is marked as quoted. */
const enclosed = (text: string): string => (MARKER.test(text) ? text.replace(/^(?!(?<=\r)\n)/gm, '> ') : text)

/** A call that is still needed, between two lines that mark it as a tool's words and nobody's request. */
export function quoteOf(call: Call, folder: string, show: Show = asSeen): string {
  const [file] = call.files
  const change = file?.does === 'edit' && call.files.length === 1 ? textChanged(call, file.path) : undefined
  if (change?.removed)
    return lines(
      `[${indexRow(call, folder)}${replacesAll(call) ? ', at every match' : ''}]`,
      enclosed(hunkOf(show(call, change.added), show(call, change.removed))),
      '[end]',
    )
  const reply = textOf(call.outcome?.content ?? [])
  return lines(
    `[${refOf(call)}, your call of ${firstLine(call.name, MAX_NAME)}, kept whole]`,
    enclosed(argumentsText(call, show)),
    `[the tool's ${call.outcome?.failed ? 'error' : 'result'}]`,
    enclosed(show(call, call.move ? withoutNextAction(reply) : reply)),
    '[end]',
  )
}

const sizes = new WeakMap<Call, number>()

/** The most tokens that it takes to keep a call that has ended. */
export function quotedSize(call: Call): number {
  const size = sizes.get(call) ?? tokensOfText(quoteOf(call, '', inFull)) + tokensOfImages(call.outcome?.content ?? [])
  sizes.set(call, size)
  return size
}
