/** Logs the changes to files that a session's own calls do not tell: those of its commands and of its subagents. */

import type { Agent } from '../host/agent.ts'
import { onSubagent, parentOf } from '../host/background.ts'
import type { ToolCall } from '../host/entry.ts'
import { changedPaths, fileUsesOf } from '../host/file-tools.ts'
import { watchCommand } from '../host/file-watch.ts'
import { aroundCalls, type AfterCall } from '../host/hooks.ts'
import { firstWorkspaceOf, locate, shortened } from '../host/paths.ts'
import { logRecord } from '../host/record.ts'
import { isWritable } from '../host/session.ts'
import { addresseeOf } from '../host/work-tools.ts'
import { RECORDS, type FileChanges } from '../protocol/records.ts'
import type { Plugin } from './plugin.ts'

const ACTIVITY = 'watching for changed files'

export function mountChangedFiles({ ctx, sessions, faults }: Plugin): void {
  const nodeOf = ({ session }: Agent): string => sessions.stateOf(session).journal.workingOn
  const folderOf = ({ session }: Agent): string => sessions.stateOf(session).transcript.folder

  /** The node that last gave each subagent of an agent work. The agent may have gone on to another since. */
  const errands = new WeakMap<Agent, Map<string, string>>()
  function errandsOf(agent: Agent): Map<string, string> {
    const nodes = errands.get(agent) ?? new Map<string, string>()
    errands.set(agent, nodes)
    return nodes
  }

  function record(agent: Agent, node: string, paths: readonly string[]): void {
    const changes: FileChanges = { node, paths: paths.map((path) => shortened(path, folderOf(agent))) }
    if (paths.length > 0 && isWritable(agent.session)) logRecord(agent, RECORDS.files, JSON.stringify(changes))
  }

  function tellParents(agent: Agent, paths: readonly string[]): void {
    const parent = paths.length > 0 ? parentOf(ctx, agent) : undefined
    const node = parent && errands.get(parent)?.get(agent.id)
    if (!node) return
    record(parent, node, paths)
    tellParents(parent, paths)
  }

  async function watch(call: ToolCall, agent: Agent): Promise<AfterCall> {
    const [node, folder, addressee] = [nodeOf(agent), folderOf(agent), addresseeOf(call)]
    if (addressee) errandsOf(agent).set(addressee, node)
    const changedSince = await watchCommand(ctx, call, [folder, firstWorkspaceOf(agent.session)])
    return async (failed) => {
      const seen = (await changedSince?.()) ?? []
      record(agent, node, seen)
      const named = failed || !parentOf(ctx, agent) ? [] : changedPaths(fileUsesOf(call))
      tellParents(agent, [...seen, ...named.map((path) => locate(path, folder))])
    }
  }

  onSubagent(ctx, (child, parent) =>
    faults.contain(parent.session, ACTIVITY, () => {
      if (!errandsOf(parent).has(child.id)) errandsOf(parent).set(child.id, nodeOf(parent))
    }),
  )
  aroundCalls(ctx, watch, ({ session }, error) => faults.report(session, ACTIVITY, error))
}
