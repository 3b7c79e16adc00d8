/** Which of the guides that the person named are kept in view. */

import type { SessionState } from '../state/session-state.ts'
import type { Call } from '../state/units.ts'
import { quotedSize } from '../text/calls.ts'

/** The most that is kept of all guides together, with the model's edits of them. */
const MAX_GUIDE_TOKENS = 10_000

/** The reads of the guides that fit the bound, the latest guide first. */
export function guideReads({ commitments, fetches }: SessionState): Call[] {
  let left = MAX_GUIDE_TOKENS
  return [...commitments.guides].toReversed().flatMap((path) => {
    const { views = [], edits = [] } = fetches.files.get(path) ?? {}
    const reads = views.map(({ call }) => call)
    const size = [...reads, ...edits].reduce((sum, call) => sum + quotedSize(call), 0)
    if (size > left) return []
    left -= size
    return reads
  })
}
