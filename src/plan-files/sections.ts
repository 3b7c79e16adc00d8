/** Decides which part of a Markdown outline is the goal, which parts are work, and which only explain. */

import { Refused } from '../protocol/contract.ts'
import { atLine, FILE_FAULTS } from '../text/plan-files.ts'
import type { Span } from './blocks.ts'
import { readBox } from './markers.ts'
import type { Entry, Head } from './outline.ts'

/** Headings over lists that are not work, unless they hold checkboxes. */
const NOTES =
  /^(notes?|background|context|overview|summary|references?|links|resources|risks?|assumptions|constraints|non-goals|out of scope|(open )?questions|(table of )?contents|备注|说明|背景|概述|参考(资料)?|风险|注意事项|非目标|目录)[:：]?$/i
/** Headings that only announce the list. */
const ANNOUNCING = /^(tasks|steps|plan|to[ -]?dos?|checklist|(任务|待办)(列表|清单|事项)?|步骤|计划|清单)[:：]?$/i
/** Headings that name a part of the work: "3. Ship", "Phase 3", "第三阶段". */
const NUMBERED =
  /^(\d{1,3}[.)、\s]|(phase|step|task|stage|part|milestone) \w{1,3}\b|第.{1,3}(步|阶段|部分)|(阶段|步骤|任务) ?[\d一二三四五六七八九十]|[一二三四五六七八九十]{1,3}、)/i

export const spanOf = ({ head, end }: Entry): Span => ({ start: head.start, end })

/** Whether a heading says that what it lists is finished. */
export const isDoneSection = ({ head }: Entry): boolean =>
  head.kind === 'heading' && /^(done|completed|finished|已完成)[:：]?$/i.test(head.text)

const withText = (head: Head, text: string): Head => ({ ...head, text })

/** Whether an entry is a node. In a file with no list at all, the headings are the plan. */
export function isWork({ head, body, children, hasItems, hasBoxes }: Entry, fileHasItems: boolean): boolean {
  if (head.kind === 'item' || hasBoxes) return true
  if (NOTES.test(head.text.replace(NUMBERED, '').trim())) return false
  const isNumbered = (entry: Pick<Entry, 'head'>): boolean => NUMBERED.test(entry.head.text)
  return hasItems || !fileHasItems || body.length + children.length === 0 || [{ head }, ...children].some(isNumbered)
}

function titleEntryOf({ children }: Entry): Entry | undefined {
  const headings = children.filter(({ head }) => head.kind === 'heading')
  const [first, second] = headings.filter(({ head }) => head.kind === 'heading' && head.rank === 1)
  if (second) throw new Refused(atLine(second.head.start, FILE_FAULTS.secondTitle))
  // A lesser heading is the title only if the whole plan stands under it.
  return first ?? (children.length === 1 ? headings[0] : undefined)
}

/** With no title heading: the front matter's title, else a first line that reads as one, else `fallback`. */
function untitled(root: Entry, lines: readonly string[], fallback: string): Entry {
  const [first, ...rest] = root.body
  const front = first?.kind === 'verbatim' ? lines.slice(first.start, first.end) : []
  const given = front.map((line) => /^title\s?[:=：](.+)$/i.exec(line)?.[1]).find(Boolean)
  if (given) return { ...root, head: withText(root.head, given.trim().replace(/^(["'])(.*)\1$/, '$2')) }
  const opens = first?.kind === 'text' && first.end <= (root.children[0]?.head.start ?? 0)
  if (opens && rest[0]?.start !== first.end && /^[^>|<].{0,79}(?<![.:!?。：！？])$/.test(first.text))
    return { ...root, head: withText(root.head, first.text), body: rest }
  return { ...root, head: withText(root.head, fallback) }
}

/** The goal's entry, and the parts of the file outside it, which become its detail. */
export function goalOf(root: Entry, lines: readonly string[], fallback: string): { goal: Entry; outside: Span[] } {
  const titled = titleEntryOf(root)
  if (!titled) return { goal: untitled(root, lines, fallback), outside: [] }
  const before = root.children.filter((entry) => entry !== titled)
  const work = before.find(({ hasBoxes }) => hasBoxes) ?? (titled.hasItems ? undefined : before.find((e) => e.hasItems))
  if (work) throw new Refused(atLine(work.head.start, FILE_FAULTS.beforeTitle))
  return { goal: { ...titled, body: [...root.body, ...titled.body] }, outside: before.map(spanOf) }
}

/** Lifts the tasks out of a goal's only section, if that announces them or would push their steps too deep. */
export function withoutWrapper(goal: Entry, fileHasItems: boolean): Entry {
  const [only, other] = goal.children.filter((entry) => isWork(entry, fileHasItems))
  if (!only || other || only.head.kind === 'item' || only.children.length === 0) return goal
  const announces = ANNOUNCING.test(only.head.text)
  const hasState = readBox(only.head.text).box !== undefined || isDoneSection(only)
  if (!announces && (hasState || only.children.every(({ children }) => children.length === 0))) return goal
  return {
    ...goal,
    body: [...goal.body, ...(announces ? [] : [only.head]), ...only.body],
    children: goal.children.flatMap((entry) => (entry === only ? only.children : entry)),
  }
}
