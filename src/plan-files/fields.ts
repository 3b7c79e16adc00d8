/** Reads the labelled fields under a heading or an item. The labels are stored formats, and may never change. */

import { FILE_FAULTS } from '../text/plan-files.ts'
import { linesOf, textOf, type Block, type Span } from './blocks.ts'
import { unescapeText } from './escapes.ts'
import { closedAs, refuse, type Closed, type Item, type Notes, type State } from './reading.ts'

/** A result is named `done`, and a reason `dropped`. Only an export says who closed a node, and how. */
interface Field extends Span, Partial<Pick<Closed, 'by' | 'check'>> {
  readonly name: string
  readonly text: string
  readonly withParent: boolean
}

const SYNONYMS: Record<string, string> = { result: 'done', 结果: 'done', reason: 'dropped', 原因: 'dropped' }

/** `Label: rest`, with the label in bold or not, or `Label.` alone. */
const LABELLED = /^(?:\*\*)?([^:：*.]{1,50})(?:\*\*)?(?:[:：](?:\*\*)?(.*)|\.)$/s
const LABEL =
  /^(detail|(?:planned )?check|result|reason|(?:waits|reopened) for|检查|结果|原因|(?:(?:once )?(?:done|dropped)|note)(?= by))(?: by the (model|person)(?:, check (passed|changed|removed|overridden)|(, with its parent))?)?$/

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
  const name = word === '检查' ? 'check' : (SYNONYMS[word] ?? word)
  if (!block || !name || (isBare && name !== 'check')) return undefined
  const field = (text: string, end = block.end): Field =>
    ({ name, by, check, withParent: Boolean(withParent), text, start: block.start, end }) as Field
  const rest = after?.trim()
  if (rest === undefined) return by ? field('') : undefined
  // Only code is a command: "Check: that the page loads" is prose.
  if (name.endsWith('check') && (rest || next?.kind !== 'fence'))
    return /^`[^`]+`$/.test(rest) ? field(rest.slice(1, -1)) : undefined
  const below = rest && next?.start !== block.end ? undefined : valueAt(lines, blocks, index + 1)
  if (below) return field(rest ? `${rest}\n${below[0]}` : below[0], below[1])
  return rest ? field(rest) : undefined
}

/** A result under an item that is not ticked is one that was hoped for, or one to do again, and so it is prose. */
const fits = ({ name }: Field, state: State): boolean =>
  name === 'waits for' ? state === 'open' : name === state || !/^(done|dropped)/.test(name)

/** What the blocks that are no work say of a node in this state, and the session's notes among them. */
export function readFields(lines: readonly string[], blocks: readonly Block[], state: State): [Partial<Item>, Notes] {
  const [fields, prose]: [Field[], (Span | string)[]] = [[], []]
  let taken = 0
  for (const [index, block] of blocks.entries()) {
    if (block.start < taken) continue
    const field = fieldAt(lines, blocks, index)
    taken = field?.end ?? 0
    if (!field || !fits(field, state)) prose.push(field ?? block)
    else if (field.name === 'detail') prose.push(field.text)
    else fields.push(field)
  }
  const all = (start: string): Field[] => fields.filter(({ name }) => name.startsWith(start))
  const only = ([first, second]: Field[]): Field | undefined =>
    second ? refuse(second.start, FILE_FAULTS.secondField) : first
  const line = (name: string): string | undefined => only(all(name))?.text.trim()
  const wording = { detail: textOf(lines, prose), check: line('check'), plannedCheck: line('planned check') }
  const [given, reasons] = [only(all(state)), all('reopened for')]
  const history = all('once').map(({ name, text, by = 'person', check = 'none' }, index) => {
    return { as: name.slice(5) as Closed['as'], text, by, check, reopenedFor: reasons[index]?.text ?? '' }
  })
  const past = { history: history[0] && history, waitsFor: line('waits for'), withParent: given?.withParent }
  const notes = all('note').map(({ text, by = 'person' }) => ({ text, by }))
  return [{ ...wording, ...past, closed: closedAs(state, wording, given) }, notes]
}
