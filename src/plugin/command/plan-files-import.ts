/** `/task-tree import`: reads a plan file, and replies with the plan, which the log then keeps. */

import { parse } from 'node:path'
import { previewMove, type Invocation } from './subcommand.ts'
import { Refused } from '../../protocol/contract.ts'
import { locate, workspaceOf } from '../../host/paths.ts'
import { imported, inFile, noFlowPlan, notFound } from '../../text/plan-files.ts'
import { writeImportedPlan } from '../../protocol/imported-plan.ts'
import { look, readText } from '../../plan-files/files.ts'
import { flowPlanPath, rootOf, typedPath } from '../../plan-files/places.ts'
import { readFlowPlan } from '../../plan-files/read-flow-plan.ts'
import { readMarkdown } from '../../plan-files/read-markdown.ts'
import type { Reading } from '../../plan-files/reading.ts'

/** A relative path is tried in the workspace, then where exports go. */
async function find({ plugin, agent: { session }, line }: Invocation): Promise<string> {
  const typed = typedPath(line.rest)
  const root = rootOf(plugin.config.rootDir)
  const paths = line.rest
    ? [...new Set([locate(typed, workspaceOf(session)), locate(typed, root)])]
    : [flowPlanPath(root, session.id)]
  for (const path of paths) if (await look('read', path)) return path
  throw new Refused(line.rest ? notFound(paths) : noFlowPlan(paths))
}

/** Reads either kind of plan file, or throws `Refused`. */
export function readPlan(text: string, path: string): Reading {
  const { name, ext } = parse(path)
  try {
    return ext.toLowerCase() === '.json' || /^\s*\{\s*"/.test(text) ? readFlowPlan(text) : readMarkdown(text, name)
  } catch (error) {
    throw error instanceof Refused ? new Refused(inFile(path, error.message)) : error
  }
}

export async function importGoal(invocation: Invocation): Promise<string> {
  const path = await find(invocation)
  const { goal, remarks } = readPlan(await readText(path), path)
  // The tree is read only now, since the model may have moved it while the file was read.
  const reply = writeImportedPlan(goal, imported(goal, path, invocation.state.tree, remarks))
  previewMove(invocation, reply)
  return reply
}
