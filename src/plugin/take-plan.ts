/** Starts a goal from a plan that a tool or a command has read. Replay reads no file, so the plan goes into the log. */

import { stepTree, type Author, type Tree, type TreeNode } from '../../machines/index.ts'
import type { Agent } from '../host/agent.ts'
import { logRecord } from '../host/record.ts'
import { isWritable } from '../host/session.ts'
import { Refused } from '../protocol/contract.ts'
import { withoutDetails, writeImportedPlan, type ImportedPlan } from '../protocol/imported-plan.ts'
import { carried, previewNotes } from '../protocol/notebook.ts'
import type { SessionState } from '../state/session-state.ts'
import { personRefusal } from '../text/command.ts'
import { NEWER_HOST } from '../text/plan-files.ts'
import { moveRefusal } from '../text/refusals.ts'
import { preview } from './preview.ts'

/** A running call or command. */
export interface Taker {
  readonly id: string
  readonly agent: Agent
  readonly state: SessionState
}

/** Returns the tree and its new goal as they will be once the call or command has succeeded, or throws `Refused`. */
export function takePlan({ id, agent, state }: Taker, plan: ImportedPlan, by: Author): { tree: Tree; goal: TreeNode } {
  const event = { type: 'create', goal: plan.goal, by, replace: by === 'person' } as const
  preview(state.tree, { ...event, goal: withoutDetails(plan.goal) }, by === 'person' ? personRefusal : moveRefusal)
  previewNotes(state.journal.notebook, carried(plan.notes))
  const { tree } = stepTree(state.tree, event)
  if (!tree.goal || !isWritable(agent.session)) throw new Refused(NEWER_HOST)
  logRecord(agent, id, writeImportedPlan(plan))
  return { tree, goal: tree.goal }
}
