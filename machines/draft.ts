/** Nodes that are not in a tree yet, as a tool call, a plan file or another session gives them. */

import { numberOf } from './ids.ts'
import { hasTag, type Outcome, type PastOutcome, type TreeNode, type Wording } from './tree.ts'

export interface Draft extends Partial<Wording> {
  readonly title: string
  /** In the plan's order. */
  readonly children?: readonly Draft[]
  /** The last number of the id that it had. One that is taken, or that would leave a gap, counts as none. */
  readonly number?: number
  /** The first check that the node was given, where `check` has since been changed or removed. */
  readonly plannedCheck?: string
  readonly waitsFor?: string
  readonly history?: readonly PastOutcome[]
  /** With it, the node arrives finished or dropped. What is open under a dropped one is dropped along with it. */
  readonly closed?: Outcome & { readonly as: 'done' | 'dropped' }
}

/** The number of nodes that these drafts hold. */
export const countDrafts = (drafts: readonly Draft[] | undefined): number =>
  drafts?.reduce((sum, draft) => sum + 1 + countDrafts(draft.children), 0) ?? 0

/** The number of levels that these drafts span. */
export const levelsOf = (drafts: readonly Draft[] | undefined): number =>
  drafts?.reduce((deepest, draft) => Math.max(deepest, 1 + levelsOf(draft.children)), 0) ?? 0

/** The drafts with the numbers that follow `given`, one each. A draft keeps its own if that is among them. */
export function numbered(drafts: readonly Draft[], given: number): [number: number, draft: Draft][] {
  const free = new Set<number | undefined>(drafts.map((_, index) => given + index + 1))
  const kept = drafts.map(({ number }) => (free.delete(number) ? number : undefined))
  const rest = free.values()
  return drafts.map((draft, index) => [kept[index] ?? Number(rest.next().value), draft])
}

/** The draft that makes this node again: its order, ids, waits and outcomes. */
export function draftOf(node: TreeNode): Draft {
  const { id, title, detail, check, plannedCheck, waitsFor, history, outcome, children } = node
  const wording = { title, detail, check, plannedCheck }
  const draft = { ...wording, number: numberOf(id), waitsFor, history, children: children.map(draftOf) }
  if (!outcome || hasTag(node, 'droppedWithParent')) return draft
  return { ...draft, closed: { ...outcome, as: hasTag(node, 'finished') ? 'done' : 'dropped' } }
}
