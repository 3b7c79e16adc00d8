/**
 * Cuts a Markdown file into headings, list items, code and lines of text.
 *
 * The parser sees every line unindented, and list items as single lines. People nest by eye: CommonMark would take
 * two spaces under `1.` for a sibling and eight for code. So outline.ts does the nesting, by indentation.
 * Inline Markdown is not parsed, and stays as it was typed.
 */

import markdownIt, { type StateBlock, type Token } from 'markdown-it'
import { Refused } from '../protocol/contract.ts'
import { atLine, FILE_FAULTS } from '../text/plan-files.ts'
import { readMarker, type Marker } from './markers.ts'

/** Lines of the file, counted from zero, up to but not including `end`. */
export interface Span {
  readonly start: number
  readonly end: number
}

type Content =
  | { readonly kind: 'heading'; readonly rank: number; readonly text: string }
  | ({ readonly kind: 'item' } & Marker)
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'fence' | 'verbatim' }

export type Block = Span & Content & { readonly indent: number }

const TAB = 4
/** From here on Markdown takes `# …` for a comment in indented code. */
const CODE_INDENT = 4

/** A list item, a quoted line or an HTML tag is a block of one line, so that it hides nothing that follows. */
function singleLine(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const text = state.src.slice(state.bMarks[line], state.eMarks[line])
  if (!/^(>|<(?!!--|pre\b))/i.test(text) && !readMarker(text)) return false
  if (silent) return true
  state.push('single_line', '', 0).map = [line, line + 1]
  state.line = line + 1
  return true
}

const parser = markdownIt('commonmark')
parser.core.ruler.enableOnly(['block'])
parser.block.ruler.enableOnly(['fence', 'hr', 'html_block', 'heading', 'lheading', 'paragraph'])
parser.block.ruler.after('hr', 'single_line', singleLine, { alt: ['paragraph'] })

const marginOf = (line: string): string => line.slice(0, line.length - line.trimStart().length)

/** The width of a line's indentation. An ideographic space is two columns. */
function indentOf(line: string): number {
  let width = 0
  for (const space of marginOf(line)) width += space === '\t' ? TAB - (width % TAB) : space === '\u3000' ? 2 : 1
  return width
}

/** The lines of a span, less the indentation of the first. */
export function linesOf(lines: readonly string[], { start, end }: Span): string[] {
  const margin = marginOf(lines[start] ?? '').length
  return lines.slice(start, end).map((line) => line.slice(Math.min(margin, marginOf(line).length)))
}

/** A line as the parser gets it: unindented, and with `＃标题` or `##Title` spelled as Markdown spells a heading. */
function flatten(line: string, index: number): string {
  const text = line.trim()
  const hashes = /^[#＃]{1,6}(?![#＃])/.exec(text)?.[0]
  if (!hashes) return text
  const words = text.slice(hashes.length)
  const isTag = hashes === '#' && index > 0 && !/^(\s|\p{sc=Han})/u.test(words)
  return isTag ? text : `${'#'.repeat(hashes.length)} ${words}`
}

/** The number of lines that YAML or TOML front matter takes. */
function frontMatterOf(lines: readonly string[]): number {
  const fence = lines[0]?.trimEnd()
  if ((fence !== '---' && fence !== '+++') || !/^[^\s#:=]+\s?[:=：]/.test(lines[1] ?? '')) return 0
  return lines.findIndex((line, index) => index > 0 && line.trimEnd() === fence) + 1
}

/** An unclosed fence or comment would swallow the rest of the plan. */
function isClosed({ type, markup, content }: Token, last: string, length: number): boolean {
  if (type !== 'fence') return /-->|<\/pre>/i.test(content)
  return length > 1 && last.startsWith(markup) && /^(`+|~+)$/.test(last)
}

export function readBlocks(lines: readonly string[]): Block[] {
  const frontMatter = frontMatterOf(lines)
  const flat = lines.map((line, index) => (index < frontMatter ? '' : flatten(line, index)))
  const blocks: Block[] = []
  const add = (start: number, end: number, content: Content): void =>
    void blocks.push({ start, end, indent: indentOf(lines[start] ?? ''), ...content })
  const addText = (start: number, end: number): void => {
    for (let line = start; line < end; line++) add(line, line + 1, { kind: 'text', text: lines[line]?.trim() ?? '' })
  }
  const families = new Set<string>()

  if (frontMatter > 0) add(0, frontMatter, { kind: 'verbatim' })
  const tokens = parser.parse(flat.join('\n'), {})
  for (const [index, token] of tokens.entries()) {
    const [start, end] = token.map ?? [0, 0]
    switch (token.type) {
      case 'heading_open':
        if (indentOf(lines[start] ?? '') >= CODE_INDENT) addText(start, end)
        else add(start, end, { kind: 'heading', rank: Number(token.tag[1]), text: tokens[index + 1]?.content ?? '' })
        break
      case 'fence':
      case 'html_block':
        if (!isClosed(token, flat[end - 1] ?? '', end - start)) throw new Refused(atLine(start, FILE_FAULTS.unclosed))
        add(start, end, { kind: token.type === 'fence' ? 'fence' : 'verbatim' })
        break
      case 'single_line': {
        const marker = readMarker(flat[start] ?? '')
        if (marker && (!marker.weak || marker.first || families.has(marker.family))) {
          families.add(marker.family)
          add(start, end, { kind: 'item', ...marker })
        } else addText(start, end)
        break
      }
      case 'paragraph_open':
        addText(start, end)
        break
      default:
    }
  }
  return blocks
}
