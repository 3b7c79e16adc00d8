/** The replies of the recall tool. Each is bounded, and says how to get the next page. */

import type { TreeNode } from '../../machines/index.ts'
import { LIMITS, TOOLS } from '../protocol/contract.ts'
import { textOf } from '../host/content.ts'
import type { Call, Spoken } from '../state/units.ts'
import { callRow, refOf } from './calls.ts'
import { count, lines, list, number, oneLine, rowsThatFit, safeCut } from '../protocol/strings.ts'
import { echo } from './refusals.ts'

export type CallPart = 'result' | 'args' | 'said'
export type NodePart = 'result' | 'title' | 'detail' | 'wait' | 'history' | 'outline'

/** A text that recall can reach, and the ref that names it. Work that was done outside any plan has no `owner`. */
export type Original = { readonly ref: string; readonly text: string } & (
  | { readonly call: Call; readonly part: CallPart; readonly owner: string | undefined }
  | { readonly message: Spoken }
  | { readonly node: TreeNode; readonly part: NodePart }
)

interface Span {
  readonly index: number
  readonly end: number
}

/** One original that matches a query. */
export interface Hit {
  readonly source: Original
  /** Whether a word of the query is in it only with another letter or two. */
  readonly isNear: boolean
  /** The passages to show, best first, and those to point to. */
  readonly shown: readonly Span[]
  readonly more: readonly Span[]
}

/** One page of hits, and how many there are in all. */
export interface Found {
  readonly length: number
  readonly page: readonly Hit[]
}

/** An output of which the log has only a part, and the file that has it all. */
export interface Spill {
  readonly source: Original
  readonly file: string
}

/** What a reply keeps free for its first and last line. */
const FRAME = 500
/** The most that one hit and the list of spill files may take. Together they fit in a reply. */
const HIT_SIZE = 5000
const SPILLS_SIZE = 1400
const EXCERPT_MARGIN = 140
const MAX_OFFSETS = 8
const MAX_SUBJECT = 120

const IN_VIEW = 'Work that is still in your context is not searched.'

export const NOTHING_ASKED = `Refused (bad-arguments). Give a query, an id or a ref. Example: {"query":"E_TIMEOUT"}`

export const unknownRef = (ref: string, calls: number, messages: number): string =>
  `Refused (unknown-ref). There is no ref ${echo(ref)}. Refs are r1 to r${calls}, alone or with .args or .said; a range such as r1-r9; m1 to m${messages}, for messages; or a node id with .result, .detail or .outline. ${TOOLS.recall} with a query finds them.`

export const pastTheEnd = (size: number): string =>
  `Refused (bad-offset). The offset is past the end, which is at ${size}.`

const nextPage = (end: number, size: number): string => (end < size ? `More: the same call with offset ${end}.` : '')

const AUTHORS: Record<Spoken['from'], string> = {
  person: 'the person wrote',
  model: 'you answered',
  other: 'a notice or summary, not from the person',
}

function sourceOf(original: Original): string {
  if ('message' in original) return `${original.ref} (${AUTHORS[original.message.from]})`
  if ('node' in original) return `${original.ref} (node ${original.node.id})`
  const { call, ref, owner } = original
  return `${ref}${callRow(call, MAX_SUBJECT).slice(refOf(call).length)}${owner ? ` (node ${owner})` : ''}`
}

/** One page of an original. All after the first line is the original's own text, exactly. */
export function originalPage(original: Original, asked: number): string {
  const { text, ref } = original
  const offset = safeCut(text, asked)
  const end = safeCut(text, Math.min(text.length, offset + LIMITS.reply - FRAME))
  const args = 'call' in original && original.part === 'result' ? `Its arguments are ref ${ref}.args.` : ''
  const head = [
    `${sourceOf(original)}: characters ${offset} to ${end} of ${text.length}.`,
    nextPage(end, text.length),
    args,
  ]
  return `${head.filter((part) => part).join(' ')}\n${text.slice(offset, end)}`
}

const startOf = (text: string, { index }: Span): number => safeCut(text, Math.max(0, index - EXCERPT_MARGIN))

function excerptOf(text: string, span: Span): string {
  const [from, to] = [startOf(text, span), safeCut(text, span.end + EXCERPT_MARGIN)]
  return `${from > 0 ? '…' : ''}${oneLine(text.slice(from, to))}${to < text.length ? '…' : ''}`
}

/** `quoted` has the excerpts that the page holds so far, each with its ref. A file is often read more than once. */
function hitRows({ source, isNear, shown, more }: Hit, quoted: Map<string, string>): string {
  const { text, ref } = source
  const rows = shown.map((span, at) => {
    const excerpt = excerptOf(text, span)
    const earlier = quoted.get(excerpt)
    if (!earlier) quoted.set(excerpt, ref)
    const opening = at > 0 ? '  and' : `${sourceOf(source)}${isNear ? ', in a near spelling,' : ''}`
    return `${opening} at offset ${startOf(text, span)}:${earlier ? ` as in ${earlier}` : `\n  ${excerpt}`}`
  })
  const fitting = rowsThatFit(rows, HIT_SIZE)
  const offsets = [...shown.slice(fitting.length), ...more].map((span) => `${startOf(text, span)}`)
  return lines(...fitting, offsets.length > 0 && `  and at ${list(offsets, MAX_OFFSETS)}`)
}

function spillLines(spills: readonly Spill[]): string {
  if (spills.length === 0) return ''
  const rows = rowsThatFit(
    spills.values().map(({ source, file }) => `${sourceOf(source)}: ${oneLine(file)}`),
    SPILLS_SIZE,
  )
  return lines(
    'These outputs were too long to keep whole. Use grep or read on the file that has the rest:',
    ...rows,
    rows.length < spills.length && `… and ${spills.length - rows.length} more, each named in its output.`,
  )
}

export function hitsPage({ length, page }: Found, spills: readonly Spill[], offset: number): string {
  const spilled = spillLines(spills)
  if (length === 0)
    return lines(`No match in what left your context or in the plan. Try other words. ${IN_VIEW}`, spilled)
  const quoted = new Map<string, string>()
  const rows = rowsThatFit(
    page.map((hit) => hitRows(hit, quoted)),
    LIMITS.reply - FRAME - spilled.length,
  )
  const head = `Matches: ${number(length)}, best first. A ref, with its offset, reads the original. ${IN_VIEW}`
  return lines(head, ...rows, nextPage(offset + rows.length, length), spilled)
}

export function callsPage(what: string, calls: readonly Call[], offset: number): string {
  if (calls.length === 0) return `No call of ${what} has left your context.`
  const rowOf = (call: Call): string =>
    `${callRow(call, MAX_SUBJECT)} [${textOf(call.outcome?.content ?? []).length} characters]`
  const rows = rowsThatFit(calls.values().drop(offset).map(rowOf), LIMITS.reply - FRAME)
  const head = `${count(calls.length, 'call')} of ${what}. A ref reads the result; with .args, the arguments.`
  return lines(head, ...rows, nextPage(offset + rows.length, calls.length))
}
