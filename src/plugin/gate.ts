/** Refuses work tools while the current node's state has the `gate` tag. */

import { gatedNode } from '../../machines/index.ts'
import { isOwnTool } from '../protocol/contract.ts'
import { seesOwnTools } from '../host/agent.ts'
import { addGuard } from '../host/hooks.ts'
import { HANDOVER_TOOLS, JOB_TOOLS, PROGRAM_TOOL } from '../host/work-tools.ts'
import type { Plugin } from './plugin.ts'
import { gateRefusal } from '../text/refusals.ts'

/** A fault in the gate lets the call through. */
export function mountGate({ ctx, config, sessions, faults }: Plugin): void {
  const allowed = new Set([PROGRAM_TOOL, ...HANDOVER_TOOLS, ...JOB_TOOLS, ...config.checkpointAllow])
  addGuard(ctx, (call, agent) =>
    faults.contain(agent.session, 'judging a tool call', () => {
      if (isOwnTool(call.name) || allowed.has(call.name)) return undefined
      const node = gatedNode(sessions.stateOf(agent.session).tree)
      return node && seesOwnTools(ctx, agent) ? gateRefusal(node) : undefined
    }),
  )
}
