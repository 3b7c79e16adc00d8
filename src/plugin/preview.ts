/** Tries a new move, for a tool and for a command alike. */

import { stepTree, type Refusal, type Tree, type TreeEvent, type TreeChange } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import { enforceLimits } from '../protocol/limits.ts'

/** What a move would do. Throws `Refused`, naming the limit that it passes or with `explain`'s words for a refusal. */
export function preview(tree: Tree, event: TreeEvent, explain: (refusal: Refusal, tree: Tree) => string): TreeChange {
  enforceLimits(tree, event)
  const change = stepTree(tree, event)
  if (change.refusal) throw new Refused(explain(change.refusal, tree))
  return change
}
