/** What can be asked of the tree, and what it answers. */

import type { Draft } from './draft.ts'
import type { Author, NodeRefusal } from './node.ts'
import type { Tree, Wording } from './tree.ts'

/** A request to one node. */
interface Move<Type> {
  readonly type: Type
  readonly id: string
  readonly by: Author
}

/** Where `by` changes nothing, it may be left out. */
type Edit<Type> = Omit<Move<Type>, 'by'> & {
  readonly by?: Author
  /** The id of the open node before which the new nodes, or the node itself, go. */
  readonly before?: string
}

export type TreeEvent =
  /** Over an open goal it is refused, unless it is to `replace` that goal, which it then drops. */
  | { readonly type: 'create'; readonly goal: Draft; readonly by: Author; readonly replace?: boolean }
  | (Edit<'plan'> & { readonly children: readonly Draft[] })
  /** A blank `waitsFor` ends the wait. */
  | (Edit<'update'> & { readonly wording: Partial<Wording>; readonly waitsFor?: string })
  | (Move<'start'> & { readonly reason: string })
  | (Move<'done'> & { readonly result: string; readonly checkMet: boolean })
  | (Move<'drop'> & { readonly reason: string })
  | { readonly type: 'waiveGate' }

export const authorOf = (event: TreeEvent): Author => ('by' in event && event.by) || 'model'

export interface Refusal {
  readonly reason: NodeRefusal | 'unknown-node'
  readonly id: string
}

/** The ids of the nodes that an event concerned. Those that it made are not among them until they begin. */
export interface Report {
  /** Got the turn, for the first time or again. From the top. */
  readonly begun: readonly string[]
  /** Lost the turn to another node, or because an ancestor waits. From the top. */
  readonly interrupted: readonly string[]
  /** Closed, and are owed a fold. Each after its children. */
  readonly closed: readonly string[]
  /** Were closed, and are open again. */
  readonly reopened: readonly string[]
  /** Were given children, or other words, another place or another wait. */
  readonly replanned: readonly string[]
}

export const emptyReport = (): Record<keyof Report, string[]> => ({
  begun: [],
  interrupted: [],
  closed: [],
  reopened: [],
  replanned: [],
})

/** What an event did. After a refusal `tree` is the very object that went in, and the lists are empty. */
export interface TreeChange extends Report {
  readonly tree: Tree
  readonly refusal?: Refusal
}

/** Whether a text holds a character that can be seen. */
export const isVisible = (text: string): boolean => /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text)
