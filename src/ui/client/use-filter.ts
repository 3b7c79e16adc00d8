/** The nodes that hold the filter's words. The host searches, since only it has the whole texts. */

import { useMemo, useState } from 'react'
import type { Hit, NodeView } from '../panel/views.ts'
import { pruned } from './model/rows.ts'
import { useAnswer } from './use-answer.ts'

export interface Filtered {
  /** The latest goal first. */
  readonly roots: readonly NodeView[]
  /** By id; `undefined` while nothing is filtered out. */
  readonly excerpts: ReadonlyMap<string, string> | undefined
}

export function useFilter(goals: readonly NodeView[], words: string): Filtered {
  const { answer } = useAnswer('search', words)
  // Until the host has answered, the rows for the words before stay.
  const [hits, setHits] = useState<readonly Hit[]>()
  const latest = words ? (answer ?? hits) : undefined
  if (latest !== hits) setHits(latest)
  return useMemo(() => {
    const excerpts = latest && new Map(latest.map(({ id, excerpt }) => [id, excerpt]))
    return { roots: (excerpts ? pruned(goals, (id) => excerpts.has(id)) : goals).toReversed(), excerpts }
  }, [goals, latest])
}
