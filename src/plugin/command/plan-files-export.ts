/** `/task-tree export`: writes one goal to a new file, or over an export that nobody has changed. */

import { join } from 'node:path'
import { findNode, goalsOf, type Tree, type TreeNode } from '../../../machines/index.ts'
import type { CommandLine } from '../../protocol/command-line.ts'
import type { Invocation } from './subcommand.ts'
import { Refused } from '../../protocol/contract.ts'
import { locate } from '../../host/paths.ts'
import { exported, noSuchGoal, NOTHING_TO_EXPORT, taken } from '../../text/plan-files.ts'
import { look, readText, replaceText, writeNew } from '../../plan-files/files.ts'
import { exportName, rootOf, typedPath } from '../../plan-files/places.ts'
import { isUntouchedExport } from '../../plan-files/stamp.ts'
import { writeMarkdown } from '../../plan-files/write-markdown.ts'

/** Results can hold secrets, so an export for which no place was named is its owner's alone. */
const MODES = { private: 0o600, usual: 0o666 }

/** The goal that the line names, else the latest, and the path that follows. */
function chosen({ id, text, rest }: CommandLine, tree: Tree): [goal: TreeNode, path: string] {
  if (!tree.goal) throw new Refused(NOTHING_TO_EXPORT)
  if (!/^g\d+(\.\d+)*$/.test(id)) return [tree.goal, typedPath(rest)]
  const goal = id.includes('.') ? undefined : findNode(tree, id)
  if (!goal) throw new Refused(noSuchGoal(id, goalsOf(tree)))
  return [goal, typedPath(text)]
}

export async function exportGoal({ plugin, agent: { session }, state, line }: Invocation): Promise<string> {
  const { tree, notebook } = state.journal
  const [goal, typed] = chosen(line, tree)
  const text = writeMarkdown(goal, notebook.notes)
  const reply = (path: string, replaced = false): string =>
    exported(goal, path, Buffer.byteLength(text), goalsOf(tree), replaced)
  const target = typed ? locate(typed, state.transcript.folder) : rootOf(plugin.config.rootDir)

  const isFolder = !typed || /[/\\]$/.test(typed) || (await look('write', target))?.isDirectory()
  if (!isFolder) {
    if (await writeNew(target, text, MODES.usual)) return reply(target)
    if (!(await readText(target).then(isUntouchedExport, () => false))) throw new Refused(taken(target))
    await replaceText(target, text)
    return reply(target, true)
  }
  for (let copy = 1; ; copy++) {
    const path = join(target, exportName(goal, session.id, copy))
    if (await writeNew(path, text, typed ? MODES.usual : MODES.private)) return reply(path)
  }
}
