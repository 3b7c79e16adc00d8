/** Reads the labelled fields under a heading or an item. The labels are stored formats, and may never change. */

import { linesOf, type Block, type Span } from './blocks.ts'
import { unescapeText } from './escapes.ts'
import type { Closed } from './reading.ts'

type Name = 'detail' | 'check' | 'planned check' | Closed['as']

/** A result is named `done`, and a reason `dropped`. Only an export says who closed the node. */
export type Field = Span &
  Partial<Pick<Closed, 'by' | 'check'>> & { readonly name: Name; readonly value: string; readonly withParent?: string }

const SYNONYMS: Record<string, Name> = {
  result: 'done',
  结果: 'done',
  reason: 'dropped',
  原因: 'dropped',
  检查: 'check',
}

/** `Label: rest`, with the label in bold or not, or `Label.` alone. */
const LABELLED = /^(?:\*\*)?([^:：*.]{1,50})(?:\*\*)?(?:[:：](?:\*\*)?(.*)|\.)$/s
const LABEL =
  /^(detail|(?:planned )?check|result|reason|检查|结果|原因|(?:done|dropped)(?= by))(?: by the (model|person)(?:, check (passed|changed|removed|overridden)|(, with its parent))?)?$/

/** The text in the fence or the quoted lines at `blocks[from]`, and the line after it. */
function valueAt(lines: readonly string[], blocks: readonly Block[], from: number): [string, number] | undefined {
  const { kind, start = 0, end = 0 } = blocks[from] ?? {}
  if (kind === 'fence') return [unescapeText(linesOf(lines, { start, end }).slice(1, -1).join('\n')), end]
  let to = start
  while (blocks[from + to - start]?.start === to && lines[to]?.trimStart().startsWith('>')) to += 1
  const quoted = lines.slice(start, to).map((line) => line.replace(/^\s*>[ \u00a0]?/, ''))
  return to > start ? [unescapeText(quoted.join('\n')), to] : undefined
}

/** The field that starts at `blocks[index]`. An indented item may be one too: "- Check: `npm test`". */
export function fieldAt(lines: readonly string[], blocks: readonly Block[], index: number): Field | undefined {
  const [block, next] = [blocks[index], blocks[index + 1]]
  const isBare = block?.kind === 'item' && block.indent > 0 && !block.box && block.parts.length === 0
  const [, label = '', after] = ((block?.kind === 'text' || isBare) && LABELLED.exec(block.text)) || []
  const [, word = '', by, check = by && 'none', withParent] =
    LABEL.exec(label.trim().replace(/\s+/g, ' ').toLowerCase()) ?? []
  const name = SYNONYMS[word] ?? word
  if (!block || !name || (isBare && name !== 'check')) return undefined
  const field = (value: string, end = block.end): Field =>
    ({ name, by, check, withParent, value, start: block.start, end }) as Field
  const rest = after?.trim()
  if (rest === undefined) return by ? field('') : undefined
  // Only code is a command: "Check: that the page loads" is prose.
  if (name.endsWith('check') && (rest || next?.kind !== 'fence'))
    return /^`[^`]+`$/.test(rest) ? field(rest.slice(1, -1)) : undefined
  const below = rest && next?.start !== block.end ? undefined : valueAt(lines, blocks, index + 1)
  if (below) return field(rest ? `${rest}\n${below[0]}` : below[0], below[1])
  return rest ? field(rest) : undefined
}
