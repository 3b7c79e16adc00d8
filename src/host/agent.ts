/** Looks at a live agent and steers its inbox. */

import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-goal'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { Queue } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import { isFromPerson, labelOf, messageOf, type OwnMessage } from './own-message.ts'
import { formatOf } from './session.ts'
import { PROGRAM_TOOL } from './work-tools.ts'

export type { Agent, UserMessage }

export const isRound = (message: UserMessage): boolean => labelOf(message)?.kind === 'round'

/** Whether the model can call the plugin's tools. A registry with roots shows only `run_code` in Code Mode. */
export function seesOwnTools(ctx: Context, agent: Agent): boolean {
  const sees = (name: string): boolean => ctx.tools.get(name, agent) !== undefined
  return sees(TOOLS.done) || ('setRoot' in ctx.tools && sees(PROGRAM_TOOL))
}

export function hasActiveHostGoal(ctx: Context, agent: Agent): boolean {
  const goal = ctx.get('goals')?.get(agent)
  return goal?.phase === 'active' && goal.activation === 'armed'
}

export const hasQueuedInput = (agent: Agent): boolean => agent.inbox.hasPending

/** What waits for a turn of its own. */
export function queueOf({ inbox }: Agent): Queue {
  if ([...inbox.nextStep, ...inbox.nextTurn].some(isFromPerson)) return 'person'
  return inbox.nextTurn.length > 0 ? 'other' : 'empty'
}

/** Queues a turn that opens with this message, and wakes the agent. */
export function queueTurn(agent: Agent, own: OwnMessage): UserMessage {
  const message = messageOf(own, formatOf(agent.session))
  agent.followup(message)
  return message
}

/** Takes continuations that have not started out of the inbox. */
export function withdrawRounds({ inbox }: Agent): void {
  for (const message of inbox.nextTurn.filter(isRound)) inbox.remove(message.id)
}

/** Returns claimed messages to the inbox. The host drops whatever a rejected step had claimed. */
export function putBack({ inbox }: Agent, messages: readonly UserMessage[]): void {
  for (const message of messages.toReversed()) inbox.prepend('next-step', message)
}

/**
 * Ends the running turn so that the next queued one starts. After a rejected step the host goes idle even
 * with input queued; only a wake that arrives after a cancel is kept for later. `knock` is that wake, and
 * never reaches the model.
 */
export function yieldToQueue(agent: Agent, knock: OwnMessage): void {
  agent.cancel({ kind: 'hook', reason: knock.caption }, { keepInbox: true })
  agent.inbox.remove(queueTurn(agent, knock).id)
}

/** The live agent of a session. */
export const agentOf = (ctx: Context, session: Agent['session']): Agent | undefined => ctx.agents.get(session.id)

/** The ids of the sessions that are in a turn. */
export const runningSessions = (ctx: Context): Set<string> =>
  new Set(ctx.agents.list().flatMap(({ id, status }) => (status === 'running' ? id : [])))
