/** Makes a goal from a Markdown file: an export, or a plan that a person or another tool wrote. */

import { stripVTControlCharacters } from 'node:util'
import { LEVELS } from '../../machines/index.ts'
import { FILE_FAULTS, keptAsDetail, optional, SKIPPED, stayedOpen } from '../text/plan-files.ts'
import { readBlocks, type Block } from './blocks.ts'
import { unescapeText } from './escapes.ts'
import { fieldAt, readFields } from './fields.ts'
import { goalOf } from './goal.ts'
import { isBox, KIRO_LINE, TICKED_AT_END } from './markers.ts'
import { adoptText, nest } from './outline.ts'
import { closedWith, refuse, type Item, type Notes, type Reading, type State } from './reading.ts'
import { boxedWork, isWrapper, plainWork, refuseManyLists, says } from './sections.ts'
import { FORMAT, formatIn } from './stamp.ts'

/** A line's words without its marks, and the state that they give it, if any. */
function readState(block: Block, isKiro: boolean): { words: string; marked?: State } {
  const { box, text, start } = block
  const words = box?.optional ? optional(text.replace(/^\\?\*\s+/, '')) : text
  const struck = /^~~([^~]+)~~$/.exec(words)?.[1]
  if (struck) return { words: struck, marked: box?.state === 'done' ? 'done' : 'dropped' }
  if (isKiro && /[-~]/.test(box?.text ?? '') && /^\**\d/.test(words)) return { words, marked: 'open' }
  if (box) return { words, marked: box.state === 'unclear' ? refuse(start, FILE_FAULTS.unclearBox) : box.state }
  const tick = TICKED_AT_END.exec(words.slice(1).slice(-24))?.[0]
  if (tick) return { words: words.slice(0, -tick.length), marked: 'done' }
  return { words, marked: says(block, 'done') ? 'done' : undefined }
}

/** Reads a plan, or throws `Refused` with the line and the fix. `name` is the title of a plan that has none. */
export function readMarkdown(source: string, name: string): Reading {
  const lines = source.split(/\r\n?|\n/).map((line) => stripVTControlCharacters(line).trimEnd())
  const blocks = readBlocks(lines)
  const at = blocks.findIndex(({ kind, text }) => kind === 'verbatim' && formatIn(text))
  const [stamp] = at < 0 ? [] : blocks.splice(at, 1)
  if (stamp && (formatIn(stamp.text) ?? 0) > FORMAT) refuse(stamp.start, FILE_FAULTS.newerFormat)
  const boxes = blocks.filter((block) => block.kind === 'item' && isBox(block.box))
  const hasBoxes = boxes.length > 0
  const isKiro = !stamp && lines.some((line) => KIRO_LINE.test(line))
  const workIn = hasBoxes ? boxedWork(boxes) : plainWork
  const [asides, unticked, notes]: [Block[], number[], Notes] = [[], [], []]

  /** A block's parts, and which of them are work, once the sections that only wrap work have stood aside. */
  function partsOf(block: Block, depth: number): [parts: readonly Block[], work: Set<Block>] {
    const listed = hasBoxes || depth + 1 < LEVELS.length ? workIn(block) : []
    const work = new Set(listed.filter((part) => (part.text || part.parts[0]) && !fieldAt(lines, [part], 0)))
    const isOnly = work.size === 1
    const parts = adoptText(block.parts, work).flatMap((part): Block | readonly Block[] => {
      if (!work.has(part) || !isWrapper(part, isOnly, depth === 0, workIn)) return part
      const [inner, innerWork] = partsOf(part, depth)
      for (const each of innerWork) work.add(each)
      const heading: Block = { ...part, kind: 'verbatim', end: part.start + part.text.split('\n').length }
      return says(part, 'announcing') && !part.text.includes(' ') ? inner : [heading, ...inner]
    })
    return [parts, work]
  }

  function itemOf(block: Block, depth: number, parent: State): Item {
    const { start, box } = block
    const { words, marked } = depth === 0 && !box ? { words: block.text } : readState(block, isKiro)
    // Under a closed parent all closes with it, but for an open box under a tick, unless that box is optional.
    const isSkipped = marked === 'open' && parent === 'done' && box?.optional
    const given = isSkipped || (marked === 'open' && parent === 'dropped') ? 'dropped' : (marked ?? parent)
    const [parts, work] = partsOf(block, depth)
    const children = parts.filter((part) => work.has(part)).map((part) => itemOf(part, depth + 1, given))
    const open = children.some(({ closed }) => !closed)
    if (open && depth > 0 && says(block, 'notToDo')) refuse(start, FILE_FAULTS.boxesNotToDo)
    if (open && marked === 'done') unticked.push(start)
    const state = open ? 'open' : given === 'open' && !box && !stamp ? (closedWith(children)?.as ?? given) : given

    const rest = parts.filter((part) => !work.has(part) && (part.kind !== 'item' || part.text || part.parts[0]))
    const isAside = (part: Block): boolean =>
      part.kind === 'heading' || (part.kind === 'item' && !box && !fieldAt(lines, [part], 0))
    for (const part of rest) if (isAside(part)) asides.push(part)
    const [{ closed, ...fields }, noted] = readFields(lines, rest, state)
    for (const note of noted) notes.push(note)
    return {
      ...fields,
      title: unescapeText(words),
      closed: closed && isSkipped ? { ...closed, text: closed.text || SKIPPED } : closed,
      // The machine drops what is open under a dropped node, and reopens it with that node.
      children: children.map((child) =>
        child.withParent && state === 'dropped' ? { ...child, closed: undefined } : child,
      ),
      place: start,
      mark: box && { text: box.text, dropped: isKiro ? undefined : '[-]' },
    }
  }

  const goal = goalOf(nest(blocks, hasBoxes, !stamp), lines, name, workIn)
  if (!hasBoxes) refuseManyLists(goal)
  return { goal: itemOf(goal, 0, 'open'), notes, remarks: [...keptAsDetail(asides), ...stayedOpen(unticked)] }
}
