/** What both readers of plan files give, and how they hold a node to the limits. */

import { emptyTree, type Draft } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import { enforceLimits } from '../protocol/limits.ts'

export interface Reading {
  readonly goal: Draft
  /** Sentences on whatever did not arrive as it was written. */
  readonly remarks: readonly string[]
}

/** Returns the draft, or refuses it with its place in the file. Call it on children first, so that the place is exact. */
export function withinLimits(draft: Draft, place: (cause: string) => string): Draft {
  try {
    enforceLimits(emptyTree, { type: 'create', goal: draft, by: 'person' })
    return draft
  } catch (error) {
    throw error instanceof Refused ? new Refused(place(error.message)) : error
  }
}
