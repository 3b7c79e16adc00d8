/** `/task-tree continue`: takes over the latest plan that another session of this folder left unfinished. */

import { openGoalOf } from '../../../machines/index.ts'
import { Refused } from '../../protocol/contract.ts'
import { continued, NONE_UNFINISHED, stillOpen } from '../../text/taken-plans.ts'
import { takePlan } from '../take-plan.ts'
import { findPlan } from '../unfinished-plans.ts'
import type { Invocation } from './subcommand.ts'

export async function continuePlan(invocation: Invocation): Promise<string> {
  const { plugin, agent, state } = invocation
  const found = await findPlan(plugin, agent)
  // The tree is read only now, since the model may have moved it meanwhile.
  const open = openGoalOf(state.tree)
  if (open || !found) throw new Refused(open ? stillOpen(open) : NONE_UNFINISHED)
  return continued(takePlan(invocation, found.plan, 'person').goal, found, state.tree, Date.now())
}
