/** What can be asked of the tree, and what it answers. */

import type { Author, NodeRefusal } from './node.ts'
import type { Outcome, Tree, Wording } from './tree.ts'

/** A node that is not in the tree yet. One with `closed` arrives finished or dropped, as from an imported plan. */
export interface Draft extends Partial<Wording> {
  readonly title: string
  readonly children?: readonly Draft[]
  /** The first check that the node was given, where `check` has since been changed or removed. */
  readonly plannedCheck?: string
  readonly closed?: Outcome & { readonly as: 'done' | 'dropped' }
}

export type TreeEvent =
  | { readonly type: 'create'; readonly goal: Draft; readonly by: Author }
  | { readonly type: 'plan'; readonly id: string; readonly children: readonly Draft[] }
  | { readonly type: 'update'; readonly id: string; readonly wording: Partial<Wording> }
  | {
      readonly type: 'done'
      readonly id: string
      readonly result: string
      readonly by: Author
      readonly checkMet: boolean
    }
  | { readonly type: 'drop'; readonly id: string; readonly reason: string; readonly by: Author }
  | { readonly type: 'waiveGate' }

export interface Refusal {
  readonly reason: NodeRefusal | 'unknown-node'
  readonly id: string
}

/** What an event did. After a refusal `tree` is the very object that went in, and the lists are empty. */
export interface TreeChange {
  readonly tree: Tree
  readonly refusal?: Refusal
  /** Ids of the nodes that started, from the top. */
  readonly begun: readonly string[]
  /** Ids of the nodes that closed and are owed a fold, each after its children. */
  readonly closed: readonly string[]
}

/** The number of nodes that these drafts hold. */
export const countDrafts = (drafts: readonly Draft[] = []): number =>
  drafts.reduce((sum, draft) => sum + 1 + countDrafts(draft.children), 0)

/** The number of levels that these drafts span. */
export const levelsOf = (drafts: readonly Draft[] = []): number =>
  drafts.reduce((deepest, draft) => Math.max(deepest, 1 + levelsOf(draft.children)), 0)

/** Whether a text holds a character that can be seen. */
export const isVisible = (text: string): boolean => /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text)
