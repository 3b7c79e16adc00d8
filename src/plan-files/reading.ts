/** What the readers of plan files make of a file, and how that is fitted to the tree's three levels and its limits. */

import { checkOutcomeOf, emptyTree, isVisible, type Draft } from '../../machines/index.ts'
import { LIMITS, Refused } from '../protocol/contract.ts'
import { withoutDetails } from '../protocol/imported-plan.ts'
import { enforceLimits } from '../protocol/limits.ts'
import { clip, oneLine } from '../protocol/strings.ts'
import { FILE_FAULTS, placeName, TICKED, type Place } from '../text/plan-files.ts'

export type Closed = NonNullable<Draft['closed']>
export type Notes = Pick<Closed, 'text' | 'by'>[]
export type State = 'open' | Closed['as']

/** A node as its file has it, at any depth. */
export interface Item extends Draft {
  readonly children: readonly Item[]
  /** Whether it was dropped only because its parent was. */
  readonly withParent?: boolean
  readonly place: Place
  /** The box on its line, or the word at this offset, that gives its state; and the file's mark for "dropped". */
  readonly mark?: { readonly text: string; readonly at?: number; readonly dropped?: string }
}

/** `remarks` are sentences on whatever did not become work, or did not arrive as it was written. */
export type Reading = { readonly goal: Item; readonly notes?: Notes; readonly remarks: readonly string[] }

export const MAX_DEPTH = 16

export function refuse(place: Place, cause: string): never {
  throw new Refused(`${placeName(place)}: ${cause}`)
}

export const paragraphs = (texts: readonly unknown[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined

/** How a node closed, as far as its file says. A bare tick is the person's, and ran no check. */
export function closedAs(as: State, node: Partial<Draft> = {}, said: Partial<Closed> = {}): Closed | undefined {
  const { check: command = '', plannedCheck } = node
  const unrun = checkOutcomeOf({ check: command, plannedCheck: plannedCheck || command }, 'person')
  const { text = '', by = 'person', check = as === 'done' ? unrun : 'none' } = said
  return as === 'open' ? undefined : { as, text: as === 'done' && !isVisible(text) ? TICKED : text, by, check }
}

/** A group that cannot be ticked closes with the last of its children. */
export function closedWith(children: readonly Item[]): Closed | undefined {
  if (children.length === 0 || children.some(({ closed }) => !closed)) return undefined
  return closedAs(children.some(({ closed }) => closed?.as === 'done') ? 'done' : 'dropped')
}

/** What lies under a step becomes steps that keep its words. It follows them if it has a box, check or result itself. */
function stepsOf(item: Item, context: string[]): Item[] {
  if (item.children.length === 0) return [item]
  const prefix = clip(item.title, 80)
  if (item.detail || prefix !== item.title) context.push(`${item.title}\n${item.detail ?? ''}`)
  const steps = item.children.flatMap((child) => stepsOf({ ...child, title: `${prefix} › ${child.title}` }, context))
  const saysMore = item.mark ?? item.check ?? item.closed?.text.replace(TICKED, '')
  return saysMore ? [...steps, { ...item, detail: undefined, children: [] }] : steps
}

/** The item as a node of this depth. One too long for a title keeps its start as that, and the whole as its detail. */
export function fit(item: Item, depth = 0): Item {
  const context: string[] = []
  const own = depth === 1 ? item.children.flatMap((child) => stepsOf(child, context)) : item.children
  const title = oneLine(item.title)
  if (!isVisible(title)) refuse(item.place, FILE_FAULTS.noTitle)
  const detail = paragraphs([title.length > LIMITS.title && title, item.detail, ...context])
  const fitted = {
    ...item,
    title: clip(title, LIMITS.title),
    detail,
    children: own.map((child) => fit(child, depth + 1)),
  }
  try {
    enforceLimits(emptyTree, { type: 'create', goal: withoutDetails(fitted), by: 'person' })
    return fitted
  } catch (error) {
    throw error instanceof Refused ? refuse(item.place, error.message) : error
  }
}
