/** Holds a new move to the stated limits. Replay never comes through here. */

import { countDrafts, findNode, type Draft, type Tree, type TreeEvent } from '../../machines/index.ts'
import { LIMITS, Refused } from './contract.ts'
import { number } from './strings.ts'

export const overLimit = (what: string, size: number, limit: number, unit: string): string =>
  `Refused (over-limit). ${what} has ${number(size)} ${unit}; the limit is ${number(limit)}. Nothing changed.`

function limit(what: string, size: number, max: number, unit = 'characters'): void {
  if (size > max) throw new Refused(overLimit(what, size, max, unit))
}

const limitChildren = (size: number): void => limit('A node', size, LIMITS.children, 'children')

function limitDraft(draft: Partial<Draft>): void {
  const { title = '', detail = '', check = '', plannedCheck = '', children = [], closed } = draft
  limit('A title', title.length, LIMITS.title)
  limit('A detail', detail.length, LIMITS.text)
  limit('A check', Math.max(check.length, plannedCheck.length), LIMITS.check)
  limit('A result', closed?.text.length ?? 0, LIMITS.text)
  limit('What a node waits for', draft.waitsFor?.length ?? 0, LIMITS.text)
  for (const { text, reopenedFor } of draft.history ?? [])
    limit('An earlier outcome', Math.max(text.length, reopenedFor.length), LIMITS.text)
  limitChildren(children.length)
  children.forEach(limitDraft)
}

function limitGrowth(tree: Tree, drafts: readonly Draft[]): void {
  drafts.forEach(limitDraft)
  limit('With these, the session', tree.size + countDrafts(drafts), LIMITS.nodes, 'nodes')
}

/** Throws `Refused`, naming the limit, if the move would pass one. */
export function enforceLimits(tree: Tree, event: TreeEvent): void {
  switch (event.type) {
    case 'create':
      return limitGrowth(tree, [event.goal])
    case 'plan':
      limitChildren((findNode(tree, event.id)?.children.length ?? 0) + event.children.length)
      return limitGrowth(tree, event.children)
    case 'update':
      return limitDraft({ ...event.wording, waitsFor: event.waitsFor })
    case 'done':
      return limit('The result', event.result.length, LIMITS.text)
    case 'start':
    case 'drop':
      return limit('The reason', event.reason.length, LIMITS.text)
    case 'waiveGate':
  }
}
