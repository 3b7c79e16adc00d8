/** Makes a goal from a Markdown file: an export, or a plan that a person wrote. */

import { checkOutcomeOf, isVisible, LEVELS, type Draft } from '../../machines/index.ts'
import { LIMITS, Refused } from '../protocol/contract.ts'
import { atLine, FILE_FAULTS, keptAsDetail, SHORTEN_TITLE, TICKED } from '../text/plan-files.ts'
import { oneLine } from '../protocol/strings.ts'
import { linesOf, readBlocks, type Block, type Span } from './blocks.ts'
import { unescapeText } from './escapes.ts'
import { fieldAt, readFields, STAMP, type Closed, type Field } from './fields.ts'
import { readBox, type Box } from './markers.ts'
import { nest, type Entry } from './outline.ts'
import { withinLimits, type Reading } from './reading.ts'
import { goalOf, isDoneSection, isWork, spanOf, withoutWrapper } from './sections.ts'

type State = Exclude<Box, 'unclear'>

/** A line this long was probably wrapped by an editor. */
const WRAPPED = 60

const refuse = (line: number, cause: string): never => {
  throw new Refused(atLine(line, cause))
}

/** An item's words with the lines onto which its first sentence wraps, and the rest of its body. */
function unwrap({ head, body }: Entry, words: string): [title: string, rest: readonly Block[]] {
  let [title, last, taken] = [words, words, 0]
  for (const block of head.kind === 'item' ? body : []) {
    if (block.kind !== 'text' || block.start !== head.end + taken) break
    const wraps = last.length >= WRAPPED && !/[.:!?]$/.test(last) && /^\p{Ll}/u.test(block.text)
    if (!wraps || title.length + block.text.length >= LIMITS.title) break
    title += ` ${block.text}`
    last = block.text
    taken += 1
  }
  return [title, body.slice(taken)]
}

/** Under a closed parent, an item with no box of its own closes with it. */
function stateOf({ head }: Entry, parent: State): { state: State; words: string } {
  const { box, words } = readBox(head.text)
  if (box === 'unclear') return refuse(head.start, FILE_FAULTS.unclearBox)
  const struck = /^~~([^~]+)~~$/.exec(words)?.[1]
  if (struck) return { state: box === 'done' ? box : 'dropped', words: struck }
  if (box === 'open' && parent === 'done') return refuse(head.start, FILE_FAULTS.openUnderDone)
  return { state: box === undefined || box === 'open' ? parent : box, words }
}

function closedOf(state: State, fields: ReadonlyMap<Field['name'], Field>): Closed | undefined {
  if (state === 'open') return undefined
  const given = fields.get('outcome')
  const { text = '', by = 'person', check } = given?.name === 'outcome' ? given : {}
  if (state === 'dropped') return { as: state, text, by, check: check ?? 'none' }
  const written = fields.get('check')?.text ?? ''
  const unrun = checkOutcomeOf({ check: written, plannedCheck: fields.get('plannedCheck')?.text || written }, 'person')
  return { as: state, text: isVisible(text) ? text : TICKED, by, check: check ?? unrun }
}

class Reader {
  /** The first line of each heading or item that became detail. */
  readonly demoted: number[] = []
  readonly #lines: readonly string[]
  readonly #fileHasItems: boolean

  constructor(lines: readonly string[], fileHasItems: boolean) {
    this.#lines = lines
    this.#fileHasItems = fileHasItems
  }

  draftOf(entry: Entry, depth: number, parent: State, outside: readonly Span[] = []): Draft {
    const { start } = entry.head
    const { state, words } = stateOf(entry, parent)
    const [text, body] = unwrap(entry, words)
    const title = oneLine(unescapeText(text))
    if (!isVisible(title)) refuse(start, FILE_FAULTS.noTitle)

    const parts = readFields(this.#lines, body)
    const children: Draft[] = []
    const asides = [...outside]
    for (const child of entry.children) {
      const check = this.#checkIn(child)
      if (check) parts.push(check)
      else if (isBlank(child)) continue
      else if (depth + 1 < LEVELS.length && isWork(child, this.#fileHasItems))
        children.push(this.draftOf(child, depth + 1, isDoneSection(child) ? 'done' : state))
      else asides.push(spanOf(child))
    }
    for (const aside of asides) this.demoted.push(aside.start)

    const fields = new Map<Field['name'], Field>()
    const prose: (Span | Field)[] = asides
    for (const part of parts) {
      if (!('name' in part) || part.name === 'detail') prose.push(part)
      // A result under an item that is not ticked is one that was hoped for, or one to do again.
      else if (part.name === 'outcome' && part.as !== state) prose.push({ start: part.start, end: part.end })
      else if (fields.has(part.name)) refuse(part.start, FILE_FAULTS.secondField)
      else fields.set(part.name, part)
    }

    const draft = {
      title,
      detail: this.#detailOf(prose) || undefined,
      check: fields.get('check')?.text.trim(),
      plannedCheck: fields.get('plannedCheck')?.text.trim(),
      children: children.length > 0 ? children : undefined,
      closed: closedOf(state, fields),
    }
    const fix = title.length > LIMITS.title ? ` ${SHORTEN_TITLE}` : ''
    return withinLimits(draft, (cause) => atLine(start, cause + fix))
  }

  /** The check in an item such as "- Check: `npm test`", which is about its parent and is no step. */
  #checkIn({ head, body, children }: Entry): Field | undefined {
    if (head.kind !== 'item' || head.indent === 0 || body.length + children.length > 0) return undefined
    const [field] = fieldAt(this.#lines, [{ ...head, kind: 'text' }], 0) ?? []
    return field?.name === 'check' ? field : undefined
  }

  /** The pieces in the order of the file. Lines that touch there stay together, with their indentation. */
  #detailOf(pieces: readonly (Span | Field)[]): string {
    const joined: (Span | Field)[] = []
    for (const piece of pieces.toSorted((a, b) => a.start - b.start)) {
      const last = joined.at(-1)
      if (last?.end !== piece.start || 'name' in last || 'name' in piece) joined.push(piece)
      else joined[joined.length - 1] = { start: last.start, end: piece.end }
    }
    return joined.map((piece) => ('name' in piece ? piece.text : linesOf(this.#lines, piece).join('\n'))).join('\n\n')
  }
}

/** An empty bullet or box, as an editor leaves after the last item. */
function isBlank({ head, body, children }: Entry): boolean {
  return head.kind === 'item' && readBox(head.text).words === '' && body.length + children.length === 0
}

/** Whether a block is an export's stamp. One that names another format is refused. */
function isStamp({ kind, start }: Block, lines: readonly string[]): boolean {
  const line = kind === 'verbatim' ? oneLine(lines[start] ?? '') : ''
  if (line.replace(/format \d+/, 'format 1') !== STAMP) return false
  return line === STAMP || refuse(start, FILE_FAULTS.newerFormat)
}

/** Reads a plan, or throws `Refused` with the line and the fix. `name` is the title of a plan that has none. */
export function readMarkdown(text: string, name: string): Reading {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const root = nest(readBlocks(lines).filter((block) => !isStamp(block, lines)))
  const { goal: entry, outside } = goalOf(root, lines, name)
  const fileHasItems = entry.children.some((child) => child.hasItems && isWork(child, true))
  const reader = new Reader(lines, fileHasItems)
  const goal = reader.draftOf(withoutWrapper(entry, fileHasItems), 0, 'open', outside)
  if (!goal.children) throw new Refused(FILE_FAULTS.noTasks)
  return { goal, remarks: reader.demoted.length > 0 ? [keptAsDetail(reader.demoted.toSorted((a, b) => a - b))] : [] }
}
