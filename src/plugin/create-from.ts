/** `tree_task_create` with `from`: starts a goal from a plan file, or from another session's unfinished plan. */

import { locate } from '../host/paths.ts'
import { readAsModel } from '../host/read-file.ts'
import { decode } from '../plan-files/files.ts'
import { splitTag } from '../plan-files/places.ts'
import { readPlan } from '../plan-files/read-plan.ts'
import { sourceOf } from '../plan-files/sync.ts'
import type { From } from '../protocol/arguments.ts'
import { LIMITS, Refused } from '../protocol/contract.ts'
import type { ImportedPlan } from '../protocol/imported-plan.ts'
import type { SessionState } from '../state/session-state.ts'
import {
  createdFrom,
  FROM_OR_TASKS,
  NO_READ_TOOL,
  NO_SUCH_PLAN,
  PLAN_PREFIX,
  unfinishedList,
  unreadByHost,
} from '../text/taken-plans.ts'
import { moveRefusal } from '../text/refusals.ts'
import type { Caller } from './check.ts'
import { preview } from './preview.ts'
import { takePlan } from './take-plan.ts'
import { findPlan, listPlans } from './unfinished-plans.ts'

type Found = ImportedPlan & { readonly remarks?: readonly string[] }

async function fromFile({ plugin, agent, running }: Caller, name: string): Promise<Found> {
  const { path, tag } = splitTag(name)
  const request = { path: path.startsWith('~') ? locate(path) : path, maxBytes: LIMITS.importBytes }
  const read = await readAsModel(plugin.ctx, agent, running, request)
  if (!read || 'refusal' in read) throw new Refused(read ? unreadByHost(read.refusal) : NO_READ_TOOL)
  const reading = readPlan(decode(read.bytes, read.path), read.path, tag)
  // The person did not choose this file, so it cannot speak for them.
  const notes = reading.notes?.map((note) => ({ ...note, by: 'model' as const }))
  return { ...reading, notes, source: sourceOf(reading.goal, read.path, tag) }
}

async function fromSession({ plugin, agent }: Caller, sessionId: string): Promise<Found> {
  const found = await findPlan(plugin, agent, sessionId)
  if (!found) throw new Refused(NO_SUCH_PLAN)
  return found.plan
}

/** The plans of the sessions last used, for the model to choose from. */
export async function offerPlans({ plugin, agent }: Caller): Promise<string> {
  try {
    return unfinishedList(await listPlans(plugin, agent), Date.now())
  } catch (error) {
    plugin.faults.report(agent.session, 'looking for unfinished plans', error)
    return ''
  }
}

export async function createFrom(state: SessionState, { from, hasMore }: From, caller: Caller): Promise<string> {
  if (hasMore) throw new Refused(FROM_OR_TASKS)
  // Over an open goal any plan is refused, so nothing is read and nobody is asked to approve it.
  preview(state.tree, { type: 'create', goal: { title: '' }, by: 'model' }, moveRefusal)
  const found = await (from.startsWith(PLAN_PREFIX)
    ? fromSession(caller, from.slice(PLAN_PREFIX.length))
    : fromFile(caller, from))
  const { tree, goal } = takePlan({ id: caller.running.callId, agent: caller.agent, state }, found, 'model')
  return createdFrom(tree, goal, found.remarks ?? [])
}
