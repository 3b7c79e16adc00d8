/** The replies of the recall tool. Each is bounded, and says how to get the next page. */

import type { TreeNode } from '../../machines/index.ts'
import { LIMITS, TOOLS } from '../protocol/contract.ts'
import { textOf } from '../host/content.ts'
import type { Call } from '../state/transcript.ts'
import { callRow, refOf } from './digest.ts'
import { count, lines, number, oneLine, rowsThatFit, safeCut } from '../protocol/strings.ts'
import { echo } from './refusals.ts'

export type CallPart = 'result' | 'args' | 'said'
export type NodePart = 'result' | 'title' | 'detail' | 'outline'

/** A text that recall can reach, and the ref that names it. */
export type Original = { readonly ref: string; readonly text: string } & (
  | { readonly call: Call; readonly part: CallPart }
  | { readonly node: TreeNode; readonly part: NodePart }
)

export interface Hit<T> {
  readonly source: T
  /** Where the best match starts, and its length. */
  readonly index: number
  readonly length: number
}

/** What a reply keeps free for its first and last line. */
const FRAME = 500
const HITS_PER_PAGE = 8
const EXCERPT_MARGIN = 140
const MAX_SUBJECT = 120

const IN_VIEW = 'Work that is still in your context is not searched.'

export const NOTHING_ASKED = `Refused (bad-arguments). Give a query, an id or a ref. Example: {"query":"E_TIMEOUT"}`

export const unknownRef = (ref: string, calls: number): string =>
  `Refused (unknown-ref). There is no ref ${echo(ref)}. Refs are r1 to r${calls}, alone or with .args or .said; a range such as r1-r9; or a node id with .result, .detail or .outline. ${TOOLS.recall} with a query finds them.`

export const pastTheEnd = (size: number): string =>
  `Refused (bad-offset). The offset is past the end, which is at ${size}.`

const nextPage = (end: number, size: number): string => (end < size ? `More: the same call with offset ${end}.` : '')

function sourceOf(original: Original): string {
  if ('node' in original) return `${original.ref} (node ${original.node.id})`
  const { call, ref } = original
  return `${ref}${callRow(call, MAX_SUBJECT).slice(refOf(call).length)} (node ${call.group.owner})`
}

/** One page of an original. All after the first line is the original's own text, exactly. */
export function originalPage(original: Original, offset: number): string {
  const { text, ref } = original
  const end = safeCut(text, Math.min(text.length, offset + LIMITS.reply - FRAME))
  const args = 'call' in original && original.part === 'result' ? `Its arguments are ref ${ref}.args.` : ''
  const head = [
    `${sourceOf(original)}: characters ${offset} to ${end} of ${text.length}.`,
    nextPage(end, text.length),
    args,
  ]
  return `${head.filter((part) => part).join(' ')}\n${text.slice(offset, end)}`
}

function hitRow({ source, index, length }: Hit<Original>): string {
  const { text } = source
  const from = safeCut(text, Math.max(0, index - EXCERPT_MARGIN))
  const to = safeCut(text, index + Math.min(length, LIMITS.query) + EXCERPT_MARGIN)
  const excerpt = `${from > 0 ? '…' : ''}${oneLine(text.slice(from, to))}${to < text.length ? '…' : ''}`
  return `${sourceOf(source)} at offset ${from}:\n  ${excerpt}`
}

export function hitsPage(hits: readonly Hit<Original>[], offset: number): string {
  if (hits.length === 0) return `No match in folded work or in the plan. Try fewer or shorter words. ${IN_VIEW}`
  const rows = rowsThatFit(hits.slice(offset, offset + HITS_PER_PAGE).map(hitRow), LIMITS.reply - FRAME)
  const head = `Matches: ${number(hits.length)}, best first. A ref, with its offset, reads the original. ${IN_VIEW}`
  return lines(head, ...rows, nextPage(offset + rows.length, hits.length))
}

export function callsPage(what: string, calls: readonly Call[], offset: number): string {
  if (calls.length === 0) return `No call of ${what} has left your context.`
  const rowOf = (call: Call): string =>
    `${callRow(call, MAX_SUBJECT)} [${textOf(call.outcome?.content ?? []).length} characters]`
  const rows = rowsThatFit(calls.values().drop(offset).map(rowOf), LIMITS.reply - FRAME)
  const head = `${count(calls.length, 'call')} of ${what}. A ref reads the result; with .args, the arguments.`
  return lines(head, ...rows, nextPage(offset + rows.length, calls.length))
}
