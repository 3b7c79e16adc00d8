/** Searches the whole texts of a plan, of which the page holds only first lines. */

import { goalsOf, walk, type TreeNode } from '../../../machines/index.ts'
import { clip, cut, oneLine, safeCut } from '../../protocol/strings.ts'
import { ownFiles } from '../../state/changed-files.ts'
import type { SessionState } from '../../state/session-state.ts'
import type { Hit } from './views.ts'
import { patternsOf } from './words.ts'

/** A row may be narrow, so little comes before the word. */
const LEAD = 12
const MAX_EXCERPT = 160

function excerptAt(text: string, index: number): string {
  const from = safeCut(text, Math.max(0, index - LEAD))
  return `${from > 0 ? '…' : ''}${clip(oneLine(cut(text.slice(from), 2 * MAX_EXCERPT)), MAX_EXCERPT)}`
}

export function search({ tree, files }: SessionState, filter: string): Hit[] {
  const patterns = patternsOf(filter)
  if (patterns.length === 0) return []
  function hitIn({ id, title, detail, check, waitsFor, outcome, history }: TreeNode): Hit | [] {
    const unnamed = patterns.filter((pattern) => !pattern.test(id) && !pattern.test(title))
    const past = history.flatMap(({ text, reopenedFor }) => [text, reopenedFor])
    const texts = [outcome?.text ?? '', waitsFor, detail, check, ...past, ...ownFiles(files, id)]
    const holders = unnamed.map((pattern) => texts.find((text) => pattern.test(text)))
    if (holders.includes(undefined)) return []
    const [[pattern], [text]] = [unnamed, holders]
    return { id, excerpt: pattern && text ? excerptAt(text, text.search(pattern)) : '' }
  }
  return goalsOf(tree)
    .toReversed()
    .flatMap((goal) => [...walk(goal)].flatMap(hitIn))
}
