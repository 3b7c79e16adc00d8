/**
 * Puts a call that the plugin makes before the automatic review of later hosts, which refuses what it cannot find in
 * the log. The call is logged as the host logs one of a Code Mode program, and only while the review is on.
 */

import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecutionInput, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Agent } from './agent.ts'
import { isWritable, type Session } from './session.ts'

/** A call that is a part of another. Its id must be new to the whole log, or the host will not load the session. */
export type InnerCall = Required<Pick<ToolExecutionInput, 'rootCallId' | 'agent'>> & ToolExecutionInput

/** Only a host with `registerAuto` has the review. Elsewhere `auto` may be the name of a person's own preset. */
interface Presets {
  readonly registerAuto?: unknown
  current(session: Session): string
}

function isUnderReview(ctx: Context, { session }: Agent): boolean {
  const presets = ctx.get('permissionPresets') as Presets | undefined
  return presets?.registerAuto !== undefined && presets.current(session) === 'auto'
}

/** The host does not load a session with a call outside a turn either. */
const takesCalls = ({ session, status }: Agent): boolean => isWritable(session) && status === 'running'

/** Has the host judge and run the call. */
export async function executeReviewably(ctx: Context, call: InnerCall): Promise<ToolExecutionResult> {
  const { agent, callId: subCallId, rootCallId, name } = call
  if (!isUnderReview(ctx, agent) || !takesCalls(agent)) return ctx.tools.execute(call)
  // The review takes only a call of the model's own for a parent, so in Code Mode that is the program.
  const logged = { rootCallId, parentCallId: rootCallId, subCallId, name, arguments: call.arguments }
  const withSchema = { ...call, schema: ctx.tools.schemas(agent).find((schema) => schema.name === name) }
  agent.session.append('tool/ptc-dispatch-start', logged)
  const result = await ctx.tools.execute(withSchema)
  const { isError, content } = result
  if (takesCalls(agent)) agent.session.append('tool/ptc-dispatch', { ...logged, isError, content })
  return result
}
