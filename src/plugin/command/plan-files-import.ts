/** `/task-tree import` starts a goal from a plan file, and `/task-tree sync` writes its progress back. */

import { locate } from '../../host/paths.ts'
import { look, readText, replaceText } from '../../plan-files/files.ts'
import { flowPlanPath, rootOf, splitTag, typedPath } from '../../plan-files/places.ts'
import { readPlan } from '../../plan-files/read-plan.ts'
import { sourceOf, syncMarks } from '../../plan-files/sync.ts'
import { Refused } from '../../protocol/contract.ts'
import { imported, NAME_A_FILE, NO_SOURCE, notFound, synced } from '../../text/plan-files.ts'
import { takePlan } from '../take-plan.ts'
import type { Invocation } from './subcommand.ts'

/** A relative path is tried in the workspace, then where exports go. */
async function find({ plugin, agent: { session }, state }: Invocation, typed: string): Promise<string> {
  const root = rootOf(plugin.config.rootDir)
  const paths = typed
    ? [...new Set([locate(typed, state.transcript.folder), locate(typed, root)])]
    : [flowPlanPath(root, session.id)]
  for (const path of paths) if (await look('read', path)) return path
  throw new Refused(typed ? notFound(paths) : NAME_A_FILE)
}

export async function importGoal(invocation: Invocation): Promise<string> {
  const { path: typed, tag } = splitTag(typedPath(invocation.line.rest))
  const path = await find(invocation, typed)
  const reading = readPlan(await readText(path), path, tag)
  // The tree is read only now, since the model may have moved it while the file was read.
  const { goal } = takePlan(invocation, { ...reading, source: sourceOf(reading.goal, path, tag) }, 'person')
  return imported(goal, path, invocation.state.tree, reading.remarks)
}

export async function syncFile({ state }: Invocation): Promise<string> {
  if (!state.imported) throw new Refused(NO_SOURCE)
  const { goalId, source } = state.imported
  const { text, ...report } = syncMarks(await readText(source.path), source, state.tree, goalId)
  if (report.marked > 0) await replaceText(source.path, text)
  return synced(source.path, report)
}
