/** Decides which parts of a Markdown outline are work, and which only explain. */

import { FILE_FAULTS } from '../text/plan-files.ts'
import type { Block } from './blocks.ts'
import { isBox } from './markers.ts'
import { refuse } from './reading.ts'

/** Of the parts under a heading or an item, those that are work. */
export type WorkIn = (parent: Block) => Block[]

/** "Phase 3", "Step B", "第三阶段". */
export const NAMED_PART =
  /^\P{L}{0,4}((phase|step|task|stage|part|milestone|session|sprint|commit|pr) #?(\d|[a-z]\b|[ivx]+\b)|第.{1,3}(步|阶段|部分)|(阶段|步骤|任务) ?[\d一二三四五六七八九十])/iu
/** "3.", "A2", "5b.", "三、", and in any language "Etapa 3:". */
const NUMBER = /^([A-Z]?\d{1,3}([.-]\d{1,3})*[a-z]?[.)、:\s]|[一二三四五六七八九十]{1,3}、|\p{L}+ \d{1,2}(:| [-—–]))/u

/** What a heading says of its section, by its words. */
const KINDS = Object.entries({
  notToDo:
    '(roll ?back|backout|revert)( plan| strategy| steps| procedure)?|not doing|won.t do|non.?goals|out of scope|not in scope|(rejected )?alternatives?( considered| approaches)?|回滚(方案|计划|步骤)?|非目标|备选方案',
  notes:
    '((key|critical|open|known|design|technical|potential|implementation|project|current|new|modified|affected|success|acceptance) )?(notes?|background|context|overview|architecture|summary|goals?|problem|state|references?|links|resources|risks?|assumptions|constraints|decisions|questions|issues|criteria|dependencies|files?( changed| modified| touched)?|(table of )?contents)|(future|option\\b).*|备注|说明|背景|目标|概述|参考(资料)?|风险|注意事项|目录',
  announcing:
    '((implementation|execution|proposed|detailed|code|next) )?(tasks|steps|plan|phases|milestones|changes|implementation|to[ -]?dos?|checklist|task breakdown)|(实施|实现|执行)?(任务|待办|步骤|计划|清单)(列表|清单|事项)?',
  chore: 'setup|preparation|tests|testing|verification|clean-?up|验证',
  done: 'done|completed|finished|已完成',
}).map(
  ([kind, words]) =>
    [kind, new RegExp(`^(${words})(( and | & | to | in | for | \\(|,|（| [-—–/] ).*)?$`, 'i')] as const,
)

export function says({ kind, text }: Block, ...kinds: string[]): boolean {
  const words = kind === 'item' ? '' : text.slice(0, 200).replace(/^\P{L}+|^[一二三四五六七八九十]+、|[\s*:：]+$/gu, '')
  return KINDS.some(([name, pattern]) => kinds.includes(name) && pattern.test(words))
}

/** The boxes are the plan, with whatever groups them. A tick counts beside a box, or where `⬜` is the empty box. */
export function boxedWork(boxes: readonly Block[]): WorkIn {
  const usesSymbols = boxes.some(({ box }) => /[⬜☐]/.test(box?.text ?? ''))
  return function workIn({ parts }): Block[] {
    const ticksCount = usesSymbols || parts.some((part) => part.kind === 'item' && isBox(part.box))
    return parts.filter((part) => isBox(part.box) || (ticksCount && part.box) || workIn(part).length > 0)
  }
}

const sectionsIn = ({ parts }: Block): Block[] =>
  parts.filter((part) => part.kind === 'heading' && !says(part, 'notes', 'notToDo'))

/** The items of every list but one under a line such as "Files:". */
function itemsIn({ parts }: Block): Block[] {
  let wanted = true
  return parts.filter((part) => {
    if (part.kind !== 'item') wanted = !says(part, 'notes', 'notToDo')
    return part.kind === 'item' && wanted
  })
}

const hasList = (block: Block): boolean => itemsIn(block).length > 0 || sectionsIn(block).some(hasList)
const isNumbered = ({ text }: Block): boolean => NUMBER.test(text)
const isNamed = (section: Block): boolean =>
  NAMED_PART.test(section.text) ||
  (says(section, 'announcing') && !isNumbered(section) && (hasList(section) || sectionsIn(section).length > 0))

/** With no boxes, the plan is the sections that are named as work, else the numbered ones, else the lists. */
export function plainWork(parent: Block): Block[] {
  const sections = sectionsIn(parent)
  for (const sign of [isNamed, isNumbered]) {
    const shows = (section: Block): boolean => sign(section) || sectionsIn(section).some(shows)
    if (sections.some(shows)) return sections.filter((each) => shows(each) || each.box || says(each, 'chore', 'done'))
  }
  const listing = hasList(parent) ? sections.filter((each) => hasList(each) || each.parts.length === 0) : sections
  // A list or two among many sections of prose is a description.
  const work = new Set([...itemsIn(parent), ...(listing.length * 2 < sections.length ? [] : listing)])
  return parent.parts.filter((part) => work.has(part))
}

/** A report with no headings is list after list, and nothing says which of them are work. */
export function refuseManyLists(goal: Block): void {
  const items = plainWork(goal).filter(({ kind }) => kind === 'item')
  const sixth = items.filter(({ start, end }, at) => items[at - 1]?.end !== start && items[at + 1]?.start === end)[5]
  if (sixth) refuse(sixth.start, FILE_FAULTS.manyLists)
}

/** Whether a section stands aside for its work: it only announces it, or would push all the plan's steps too deep. */
export function isWrapper(section: Block, isOnly: boolean, underGoal: boolean, workIn: WorkIn): boolean {
  const work = section.kind === 'heading' && !section.box && !says(section, 'done', 'notToDo') ? workIn(section) : []
  if (work.length > 0 && says(section, 'announcing')) return isOnly || work.every(({ kind }) => kind === 'heading')
  return isOnly && underGoal && !NAMED_PART.test(section.text) && work.some((each) => workIn(each).length > 0)
}
