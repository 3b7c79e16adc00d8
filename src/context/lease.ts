/** Which work the model still needs in view, and for how much longer. */

import { changedPaths } from '../host/work-tools.ts'
import type { SessionState } from '../state/session-state.ts'
import { outlinesOpenGoal, type Call, type Transcript, type Unit } from '../state/transcript.ts'
import type { Block } from './blocks.ts'

/** The model's working memory: these latest responses are never trimmed. */
const RECENT_RESPONSES = 6
/** A file counts as still being edited for this many responses after a change: a round of testing and fixing. */
const EDITING_RESPONSES = 20

/** The files that are still being edited, each with the response that last changed it. */
function latestChanges({ calls, responses }: Transcript): Map<string, number> {
  const from = calls.findLastIndex(({ group }) => group.position <= responses - EDITING_RESPONSES) + 1
  const changes = new Map<string, number>()
  for (const { files, group } of calls.slice(from)) {
    for (const path of changedPaths(files)) changes.set(path, group.position)
  }
  return changes
}

const callsIn = (blocks: readonly Block[]): Call[] =>
  blocks.flatMap(({ unit }) => (unit?.kind === 'group' ? unit.calls : []))

/**
 * Up to which response each unit is needed for the files that it shows. Editing needs the latest read or write
 * of the whole file, and the reads of some lines that came after it: the latest one, and any that are recent.
 */
function readsInUse(blocks: readonly Block[], transcript: Transcript): Map<Unit, number> {
  const changes = latestChanges(transcript)
  const later = new Map<string, 'part' | 'whole'>()
  const needed = new Map<Unit, number>()
  for (const { files, group, outcome } of callsIn(blocks).toReversed()) {
    const [file] = files
    if (!file || file.does === 'edit' || outcome?.failed !== false) continue
    const changed = changes.get(file.path)
    if (changed === undefined || later.get(file.path) === 'whole') continue
    const used = file.partial && later.has(file.path) ? Math.min(changed, group.position) : changed
    needed.set(group, Math.max(used + EDITING_RESPONSES, needed.get(group) ?? 0))
    later.set(file.path, file.partial ? 'part' : 'whole')
  }
  return needed
}

/** For how many more responses a unit's work must stay, as things stand. It is stale at 0 or less. */
export function leaseIn({ tree, transcript }: SessionState, blocks: readonly Block[]): (unit: Unit) => number {
  const inUse = readsInUse(blocks, transcript)
  return (unit) => {
    if (outlinesOpenGoal(unit, tree)) return Infinity
    return Math.max(unit.position + RECENT_RESPONSES, inUse.get(unit) ?? 0) - transcript.responses
  }
}
