/** Finds a Markdown plan's title, and puts all the rest of the file under it. */

import { FILE_FAULTS } from '../text/plan-files.ts'
import type { Block } from './blocks.ts'
import { refuse } from './reading.ts'
import type { WorkIn } from './sections.ts'

/** With no title heading: the front matter's title, else a first line that reads as one, else `fallback`. */
function untitled(root: Block, lines: readonly string[], fallback: string): Block {
  const [first, ...rest] = root.parts
  const front = first?.kind === 'verbatim' ? lines.slice(first.start, first.end).join('\n') : ''
  const given = /^title\s?[:=：](.+)$/im.exec(front)?.[1]?.trim()
  if (given) return { ...root, text: given.replace(/^(["'])(.*)\1$/, '$2') }
  const standsAlone = first?.kind === 'text' && (rest[0]?.kind !== 'text' || rest[0].start > first.end)
  const isTitle = standsAlone && /^[^>|<].{0,79}(?<![.:!?。：！？])$/.test(first.text)
  return isTitle ? { ...root, text: first.text, parts: rest } : { ...root, text: fallback }
}

export function goalOf(root: Block, lines: readonly string[], fallback: string, workIn: WorkIn): Block {
  const heads = root.parts.filter(({ kind }) => kind === 'heading' || kind === 'item')
  // A lesser heading is the title only if the whole plan stands under it.
  const title = heads.find(({ rank }) => rank === 1 || (rank && heads.length === 1))
  if (!title) return untitled(root, lines, fallback)
  const [before, after] = [root.parts.slice(0, root.parts.indexOf(title)), heads.slice(heads.indexOf(title) + 1)]
  const [early] = workIn({ ...root, parts: before })
  const [second] = workIn({ ...root, parts: after })
  const hasWork = workIn(title).length > 0
  if (second && hasWork) refuse(second.start, FILE_FAULTS.secondTitle)
  if (early && (early.box || early.parts.length > 0 || !hasWork)) refuse(early.start, FILE_FAULTS.beforeTitle)
  return {
    ...title,
    parts: [...before.map((part): Block => ({ ...part, kind: 'verbatim', box: undefined })), ...title.parts, ...after],
  }
}
