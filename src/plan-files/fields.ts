/** Reads what stands under a heading or an item: labelled fields, and the prose around them. */

import type { CheckOutcome, Draft } from '../../machines/index.ts'
import { oneLine } from '../protocol/strings.ts'
import { linesOf, type Block, type Span } from './blocks.ts'
import { unescapeText } from './escapes.ts'

export type Closed = NonNullable<Draft['closed']>

/** The first line of an export. Its words and the labels below are format 1, and may never change. */
export const STAMP = '<!-- dsh-tree-task-machine plan, format 1 -->'
export const LABELS = { detail: 'Detail', check: 'Check', plannedCheck: 'Planned check' } as const

/** For example: Done by the model, check passed. */
export const outcomeLabel = ({ as, by, check }: Omit<Closed, 'text'>): string =>
  `${as === 'done' ? 'Done' : 'Dropped'} by the ${by}${check === 'none' ? '' : `, check ${check}`}`

/** What a label introduces. A plain `Result:` does not say who closed the node. */
type Meaning =
  | { readonly name: keyof typeof LABELS }
  | ({ readonly name: 'outcome'; readonly as: Closed['as'] } & Partial<Pick<Closed, 'by' | 'check'>>)

export type Field = Meaning & Span & { readonly text: string }

const CHECK_OUTCOMES: readonly CheckOutcome[] = ['none', 'passed', 'changed', 'removed', 'overridden']

const MEANINGS = new Map<string, Meaning>([
  ...(['detail', 'check', 'plannedCheck'] as const).map((name) => [LABELS[name].toLowerCase(), { name }] as const),
  ['检查', { name: 'check' }],
  ['result', { name: 'outcome', as: 'done' }],
  ['结果', { name: 'outcome', as: 'done' }],
  ['reason', { name: 'outcome', as: 'dropped' }],
  ['原因', { name: 'outcome', as: 'dropped' }],
])
for (const as of ['done', 'dropped'] as const)
  for (const by of ['model', 'person'] as const)
    for (const check of CHECK_OUTCOMES)
      MEANINGS.set(outcomeLabel({ as, by, check }).toLowerCase(), { name: 'outcome', as, by, check })

/** `Label: rest`, with the label in bold or not, or `Label.` alone. */
const LABELLED = /^(?:\*\*)?([^:：*.]{1,50})(?:\*\*)?(?:[:：](?:\*\*)?(.*)|\.)$/s

/** The text in the fence or the quoted lines at `body[from]`, and how many blocks it takes. */
function blockValue(lines: readonly string[], body: readonly Block[], from: number): [text: string, blocks: number] {
  const first = body[from]
  if (first?.kind === 'fence') return [linesOf(lines, first).slice(1, -1).join('\n'), 1]
  const quoted: string[] = []
  for (let block = first; block?.kind === 'text' && block.text.startsWith('>'); block = body[from + quoted.length]) {
    if (block.start !== (first?.start ?? 0) + quoted.length) break
    quoted.push(block.text.replace(/^>[ \u00a0]?/, ''))
  }
  return [quoted.join('\n'), quoted.length]
}

/** The field that starts at `body[index]`, and how many blocks it takes. */
export function fieldAt(lines: readonly string[], body: readonly Block[], index: number): [Field, number] | undefined {
  const block = body[index]
  const match = block?.kind === 'text' ? LABELLED.exec(block.text) : null
  const meaning = MEANINGS.get(oneLine(match?.[1] ?? '').toLowerCase())
  if (!block || !meaning) return undefined
  const field = (text: string, blocks: number): [Field, number] => [
    { ...meaning, text, start: block.start, end: body[index + blocks - 1]?.end ?? block.end },
    blocks,
  ]
  const rest = match?.[2]?.trim()
  if (rest === undefined) return 'by' in meaning ? field('', 1) : undefined
  // Only code is a command: "Check: that the page loads" is prose.
  const isCommand = meaning.name === 'check' || meaning.name === 'plannedCheck'
  if (rest && isCommand) return /^`[^`]+`$/.test(rest) ? field(rest.slice(1, -1), 1) : undefined
  const [text, blocks] = blockValue(lines, body, index + 1)
  const runsOn = blocks > 0 && body[index + 1]?.start === block.end
  if (rest) return runsOn ? field(`${rest}\n${unescapeText(text)}`, 1 + blocks) : field(rest, 1)
  if (blocks === 0 || (isCommand && body[index + 1]?.kind !== 'fence')) return undefined
  return field(unescapeText(text), 1 + blocks)
}

/** A body as fields and other blocks, in order. */
export function readFields(lines: readonly string[], body: readonly Block[]): (Field | Block)[] {
  const parts: (Field | Block)[] = []
  let taken = 0
  for (const [index, block] of body.entries()) {
    if (index < taken) continue
    const [part, blocks] = fieldAt(lines, body, index) ?? [block, 1]
    parts.push(part)
    taken = index + blocks
  }
  return parts
}
