/** Makes a goal from a Markdown file: an export, or a plan that a person or another tool wrote. */

import { checkOutcomeOf, isVisible, LEVELS } from '../../machines/index.ts'
import { FILE_FAULTS, keptAsDetail, optional, SKIPPED, stayedOpen } from '../text/plan-files.ts'
import { readBlocks, textOf, type Block, type Span } from './blocks.ts'
import { unescapeText } from './escapes.ts'
import { fieldAt, type Field } from './fields.ts'
import { goalOf } from './goal.ts'
import { isBox, KIRO_LINE, TICKED_AT_END } from './markers.ts'
import { adoptText, nest } from './outline.ts'
import { closedAs, closedWith, refuse, type Closed, type Item, type Reading, type State } from './reading.ts'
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
  return {
    words: words.slice(0, tick ? -tick.length : undefined),
    marked: tick || says(block, 'done') ? 'done' : undefined,
  }
}

function closedOf(state: State, fields: ReadonlyMap<string, Field>): Closed | undefined {
  const [plain, given, check = ''] = [closedAs(state), fields.get(state), fields.get('check')?.value]
  const unrun = checkOutcomeOf({ check, plannedCheck: fields.get('planned check')?.value || check }, 'person')
  const said = given && (state === 'dropped' || isVisible(given.value)) && { text: given.value }
  return (
    plain && {
      ...plain,
      ...said,
      by: given?.by ?? 'person',
      check: given?.check ?? (state === 'done' ? unrun : 'none'),
    }
  )
}

/** Reads a plan, or throws `Refused` with the line and the fix. `name` is the title of a plan that has none. */
export function readMarkdown(source: string, name: string): Reading {
  const lines = source.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const blocks = readBlocks(lines)
  const at = blocks.findIndex(({ kind, text }) => kind === 'verbatim' && formatIn(text))
  const [stamp] = at < 0 ? [] : blocks.splice(at, 1)
  if (stamp && (formatIn(stamp.text) ?? 0) > FORMAT) refuse(stamp.start, FILE_FAULTS.newerFormat)
  const boxes = blocks.filter((block) => block.kind === 'item' && isBox(block.box))
  const hasBoxes = boxes.length > 0
  const isKiro = !stamp && lines.some((line) => KIRO_LINE.test(line))
  const workIn = hasBoxes ? boxedWork(boxes) : plainWork
  const [asides, unticked]: [Block[], number[]] = [[], []]

  /** A block's parts, and which of them are work, once the sections that only wrap work have stood aside. */
  function partsOf(block: Block, depth: number): [parts: readonly Block[], work: Set<Block>] {
    const listed = hasBoxes || depth + 1 < LEVELS.length ? workIn(block) : []
    const work = new Set(listed.filter((part) => (part.text || part.parts[0]) && !fieldAt(lines, [part], 0)))
    const isOnly = work.size === 1
    const parts = adoptText(block.parts, work).flatMap((part): Block | readonly Block[] => {
      if (!work.has(part) || !isWrapper(part, isOnly, depth === 0, workIn)) return part
      const [inner, innerWork] = partsOf(part, depth)
      for (const each of innerWork) work.add(each)
      const saysNothing = says(part, 'announcing') && !part.text.includes(' ')
      return saysNothing ? inner : [{ ...part, kind: 'verbatim', end: part.start + 1 }, ...inner]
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

    const [fields, prose] = [new Map<string, Field>(), [] as (Span | string)[]]
    let taken = 0
    for (const [index, part] of parts.entries()) {
      if (work.has(part) || part.start < taken || (part.kind === 'item' && !part.text && !part.parts[0])) continue
      const field = fieldAt(lines, parts, index)
      taken = field?.end ?? 0
      // A result under an item that is not ticked is one that was hoped for, or one to do again.
      if (!field || (/done|dropped/.test(field.name) && field.name !== state)) prose.push(field ?? part)
      else if (field.name === 'detail') prose.push(field.value)
      else if (fields.has(field.name)) refuse(field.start, FILE_FAULTS.secondField)
      else fields.set(field.name, field)
      if (!field && (part.kind === 'heading' || (part.kind === 'item' && !box))) asides.push(part)
    }
    const closed = closedOf(state, fields)
    return {
      title: unescapeText(words),
      detail: textOf(lines, prose),
      check: fields.get('check')?.value.trim(),
      plannedCheck: fields.get('planned check')?.value.trim(),
      closed: closed && isSkipped ? { ...closed, text: closed.text || SKIPPED } : closed,
      // The machine drops what is open under a dropped node, and reopens it with that node.
      children: children.map((child) =>
        child.withParent && state === 'dropped' ? { ...child, closed: undefined } : child,
      ),
      withParent: fields.get('dropped')?.withParent !== undefined,
      place: start,
      mark: box && { text: box.text, dropped: isKiro ? undefined : '[-]' },
    }
  }

  const goal = goalOf(nest(blocks, hasBoxes, !stamp), lines, name, workIn)
  if (!hasBoxes) refuseManyLists(goal)
  return { goal: itemOf(goal, 0, 'open'), remarks: [...keptAsDetail(asides), ...stayedOpen(unticked)] }
}
