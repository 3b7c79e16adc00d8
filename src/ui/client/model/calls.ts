/** Reads the plugin's calls for display. Their arguments are the model's, so nothing about them is taken for granted. */

import { argumentsOf } from '../../../host/content.ts'
import { fromJson } from '../../../protocol/json.ts'
import { tidyId, toItem, toList } from '../../../protocol/loose.ts'
import type { ShownCall } from './page.ts'

export interface Planned {
  readonly title: string
  readonly detail: string
  readonly check: string
  readonly children: readonly Planned[]
}

/** What a call says. A part that it lacks is empty. */
export interface Said extends Planned {
  readonly id: string
  /** A result, or the reason for dropping or starting. */
  readonly outcome: string
  readonly waitsFor: string
  readonly note: string
  /** What a recall looks for. */
  readonly sought: string
}

const textIn = (...values: unknown[]): string => values.find((value) => typeof value === 'string') ?? ''

/** Levels below a goal. */
const MAX_DEPTH = 2

function plannedIn(list: unknown, depth: number): Planned[] {
  if (!list || depth > MAX_DEPTH) return []
  return [toList(list)].flat().map((item) => {
    const { title, detail, check, steps } = argumentsOf({ input: toItem(item) })
    return {
      title: textIn(title, item),
      detail: textIn(detail),
      check: textIn(check),
      children: plannedIn(steps, depth + 1),
    }
  })
}

export function saidIn(call: ShownCall): Said {
  const given = argumentsOf({ input: fromJson(call.input) })
  return {
    id: tidyId(textIn(given.id, given.parentId)),
    title: textIn(given.from || undefined, given.title),
    detail: textIn(given.detail),
    check: textIn(given.check),
    outcome: textIn(given.result, given.reason),
    waitsFor: textIn(given.waitsFor),
    note: textIn(given.text),
    sought: textIn(given.query, given.ref),
    children: plannedIn(given.tasks ?? given.children, 1),
  }
}
