/** Nests a file's blocks as a reader's eye would: under headings, by indentation, and by how they are numbered. */

import type { Block } from './blocks.ts'
import { BULLET } from './markers.ts'
import { MAX_DEPTH } from './reading.ts'
import { NAMED_PART } from './sections.ts'

/** Below every real heading. */
const BOLD_RANK = 7

/** A line in bold is a heading over boxes. In a file without them it is one over any list, or if it says "Step 2". */
function asHeading(block: Block, next: Block | undefined, hasBoxes: boolean): Block {
  const text = block.kind === 'text' && block.indent === 0 && /^\*\*([^*]+)\*\*[:：]?$/.exec(block.text)?.[1]
  if (!text) return block
  const overList = next?.kind === 'item' && !/[:：]\**$/.test(block.text)
  return (hasBoxes ? next?.box && next.kind === 'item' : overList || NAMED_PART.test(text))
    ? { ...block, kind: 'heading', rank: BOLD_RANK, text }
    : block
}

/** The `2.1` in "- [ ] 2.1 Add the store". */
const numberOf = ({ text }: Block): string | undefined => /^[*\\ ]{0,4}([A-Z]?\d{1,4}(?:\.\d{1,3})*)/.exec(text)?.[1]

/** Whether `next` stands under the last block of `path`. */
function holds(path: readonly Block[], next: Block, byNumber: boolean): boolean {
  const open = path.at(-1)
  if (open?.kind !== 'item') return (open?.rank ?? 0) < (next.rank ?? Infinity)
  if (next.indent > open.indent) return true
  // A line straight after an item belongs to it, indented or not.
  if (next.kind !== 'item') return next.kind !== 'heading' && next.start === open.end
  if (next.indent < open.indent) return false
  if (byNumber && numberOf(next)?.startsWith(`${numberOf(open)}.`)) return true
  // Bullets between `1.` and `2.` belong to `1.`.
  return open.family !== BULLET && !path.some(({ indent, family }) => indent === next.indent && family === next.family)
}

/** A long line that ends in mid-sentence was wrapped by an editor. */
function wraps({ kind, text, parts, end }: Block, next: Block): boolean {
  const follows = kind === 'item' && next.kind === 'text' && parts.length === 0 && next.start === end
  return follows && /^.{59,400}[^.:!?]$/.test(text) && /^[\p{Ll}`(]/u.test(next.text)
}

/** The whole file as one block, a heading above all others. With `byNumber`, "2.1 …" nests under "2. …". */
export function nest(blocks: readonly Block[], hasBoxes: boolean, byNumber: boolean): Block {
  const root: Block = { kind: 'heading', rank: 0, text: '', start: 0, end: 0, indent: 0, parts: [] }
  const path = [root]
  for (const [index, each] of blocks.entries()) {
    const block = asHeading(each, blocks[index + 1], hasBoxes)
    while (!holds(path, block, byNumber)) path.pop()
    const parent = path.at(-1) ?? root
    const isQuoted = block.kind === 'heading' && parent.kind === 'item'
    if (wraps(parent, block)) parent.text += ` ${block.text}`
    else parent.parts.push(isQuoted ? { ...block, kind: 'verbatim', box: undefined } : block)
    for (const open of path) open.end = block.end
    if ((block.kind === 'item' || (block.kind === 'heading' && !isQuoted)) && path.length < MAX_DEPTH) path.push(block)
  }
  return root
}

/** Where most items of a list are each followed by text that is not indented, that text is theirs. */
export function adoptText(parts: readonly Block[], work: ReadonlySet<Block>): readonly Block[] {
  const isLoose = (part?: Block): boolean => part !== undefined && part.kind !== 'heading' && !work.has(part)
  const followed = parts.filter((part, index) => work.has(part) && isLoose(parts[index + 1])).length
  if (followed < 2 || followed * 2 <= work.size) return parts
  let owner: Block | undefined
  return parts.filter((part) => {
    if (isLoose(part)) owner?.parts.push(part)
    else owner = part.kind === 'item' ? part : undefined
    return !owner || owner === part
  })
}
