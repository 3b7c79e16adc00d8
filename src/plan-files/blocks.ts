/**
 * Cuts a Markdown file into headings, list items, code and lines of text.
 *
 * markdown-it sees every line unindented. People nest by eye, where CommonMark would take two spaces under `1.` for
 * a sibling and eight for code, so outline.ts does the nesting. Inline Markdown stays as it was typed.
 */

import markdownIt, { type StateBlock } from 'markdown-it'
import { FILE_FAULTS } from '../text/plan-files.ts'
import { boxOf, markerOf, type Box } from './markers.ts'
import { paragraphs, refuse } from './reading.ts'

/** Lines of the file, counted from zero, up to but not including `end`. */
export interface Span {
  readonly start: number
  end: number
}

export interface Block extends Span {
  readonly kind: 'heading' | 'item' | 'text' | 'fence' | 'verbatim'
  readonly indent: number
  /** The words of its first line, without marker and box. */
  text: string
  readonly rank?: number
  readonly family?: string
  readonly box?: Box
  /** All that stands under a heading or an item. `end` covers it. */
  readonly parts: Block[]
}

/** From here on Markdown takes a `#` or a fence for indented code. */
const CODE_INDENT = 4

const marginOf = (line = ''): string => line.slice(0, line.length - line.trimStart().length)

/** The width of a line's indentation. A tab is four columns, and an ideographic space two. */
const indentOf = (line?: string): number => marginOf(line).replaceAll('\t', '    ').replaceAll('\u3000', '  ').length

/** The lines of a span, less the indentation of the first. */
export function linesOf(lines: readonly string[], { start, end }: Span): string[] {
  const margin = marginOf(lines[start]).length
  return lines.slice(start, end).map((line) => line.slice(Math.min(margin, marginOf(line).length)))
}

/** The pieces as one text. Lines that touch in the file stay together. */
export function textOf(lines: readonly string[], pieces: readonly (Span | string)[]): string | undefined {
  const joined: (Span | string)[] = []
  for (const piece of pieces) {
    const last = joined.at(-1)
    if (typeof piece === 'object' && typeof last === 'object' && last.end === piece.start) last.end = piece.end
    else joined.push(typeof piece === 'object' ? { ...piece } : piece)
  }
  return paragraphs(joined.map((piece) => (typeof piece === 'object' ? linesOf(lines, piece).join('\n') : piece)))
}

type Env = { lines: readonly string[]; families: Set<string> }

function take(state: StateBlock, type: string, start: number, end: number): true {
  state.push(type, '', 0).map = [start, (state.line = end)]
  return true
}

/** A list item, a quoted line or an HTML tag is a block of one line, so that it hides nothing that follows. */
function singleLine(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const { lines, families } = state.env as Env
  const text = lines[line]?.trim() ?? ''
  const marker = markerOf(text, families)
  if (marker) families.add(marker.family)
  else if (!/^(>|<(?!!--|pre\b))/i.test(text)) return false
  return silent || take(state, marker ? 'item' : 'text', line, line + 1)
}

/** Unlike CommonMark's, this fence may quote others of its own length, as plans do that spell out a Markdown file. */
function fence(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const { lines } = state.env as Env
  const open: string[] = []
  const deepest = indentOf(lines[start]) + CODE_INDENT
  for (let line = start; line < end; line++) {
    const [, run, language] = /^(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)/.exec(lines[line]?.trim() ?? '') ?? []
    if (line === start && (!run || silent)) return run !== undefined
    if (!run?.startsWith(open.at(-1) ?? '') || indentOf(lines[line]) >= deepest) continue
    if (language || line === start) open.push(run)
    else open.pop()
    if (open.length === 0) return take(state, 'fence', start, line + 1)
  }
  return refuse(start, FILE_FAULTS.unclosed)
}

const parser = markdownIt('commonmark')
parser.core.ruler.enableOnly(['block'])
parser.block.ruler.enableOnly(['fence', 'hr', 'html_block', 'heading', 'lheading', 'paragraph'])
parser.block.ruler.at('fence', fence, { alt: ['paragraph'] })
parser.block.ruler.after('hr', 'single_line', singleLine, { alt: ['paragraph'] })

/** A line as the parser gets it: unindented, and with `＃标题` or `##Title` spelled as Markdown spells a heading. */
function flatten(line: string, index: number): string {
  const hashes = index === 0 ? /^[#＃]{1,6}(?![#＃])/ : /^([#＃]{2,6}|＃|#(?=\p{sc=Han}))(?![#＃])/u
  return line.trim().replace(hashes, ({ length }) => `${'#'.repeat(length)} `)
}

/** How YAML or TOML front matter begins. */
const FRONT_MATTER = /^(---|\+\+\+)\n[^\s#:=]+\s?[:=：]/

export function readBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = []
  function add(kind: Block['kind'], start: number, end: number, more?: Pick<Block, 'text' | 'rank' | 'family'>): void {
    const box = more && boxOf(more.text)
    const text = (more?.text ?? lines[start] ?? '').slice(box?.text.length).trim()
    blocks.push({ kind, start, end, indent: indentOf(lines[start]), parts: [], ...more, box, text })
  }
  const front = FRONT_MATTER.test(lines.slice(0, 2).join('\n')) ? lines.indexOf(lines[0] ?? '', 1) + 1 : 0
  if (front > 0) add('verbatim', 0, front)
  const flat = lines.map((line, index) => (index < front ? '' : flatten(line, index)))
  // Some assistants save their whole answer, with the fence around it.
  const [first, last] = [flat.findIndex(Boolean), flat.findLastIndex(Boolean)]
  if (/^`{3,}(markdown|md)$/.test(flat[first] ?? '') && /^`{3,}$/.test(flat[last] ?? '')) flat[first] = flat[last] = ''
  const env: Env = { lines, families: new Set() }
  const tokens = parser.parse(flat.join('\n'), env)
  for (const [index, { type, map, tag, content }] of tokens.entries()) {
    if (!map || type === 'inline' || type === 'hr') continue
    const [start, end] = map
    if (type === 'html_block' && !/-->|<\/pre>/i.test(content)) refuse(start, FILE_FAULTS.unclosed)
    if (type === 'fence' || type === 'html_block') add(type === 'fence' ? type : 'verbatim', start, end)
    else if (type === 'item') add(type, start, end, markerOf(lines[start]?.trim() ?? '', env.families))
    else if (type === 'heading_open' && indentOf(lines[start]) < CODE_INDENT)
      add('heading', start, end, { rank: Number(tag[1]), text: tokens[index + 1]?.content ?? '' })
    else for (let line = start; line < end; line++) add('text', line, line + 1)
  }
  return blocks
}
