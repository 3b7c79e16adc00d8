/** Looks at a live agent and steers its inbox. */

import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-goal'
import type {} from '@deepseek-ai/dsh-jobs'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { Queue } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import { isFromPerson, labelOf, messageOf, type Note } from './note.ts'
import { formatOf, isSubagent } from './session.ts'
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

/** Later hosts take a session id where earlier ones take the agent, and name the owner differently. */
interface Jobs {
  list(caller: Agent | string): readonly { status: string; owner?: string; ownerSession?: string }[]
}

/** Whether a job or a subagent of this agent is at work. Either wakes the agent when it ends. */
export function hasBackgroundWork(ctx: Context, agent: Agent): boolean {
  const jobs = ctx.get('jobs') as Jobs | undefined
  const own = [agent, agent.id]
    .flatMap((caller) => jobs?.list(caller) ?? [])
    .filter((job) => (job.owner ?? job.ownerSession) === agent.id)
  const isChild = ({ session }: Agent): boolean => isSubagent(session) && session.header.parentSession === agent.id
  return (
    own.some(({ status }) => status === 'running' || status === 'stopping') ||
    ctx.agents.list().some((other) => other.status === 'running' && isChild(other))
  )
}

export const hasQueuedInput = (agent: Agent): boolean => agent.inbox.hasPending

/** What waits for a turn of its own. */
export function queueOf({ inbox }: Agent): Queue {
  if ([...inbox.nextStep, ...inbox.nextTurn].some(isFromPerson)) return 'person'
  return inbox.nextTurn.length > 0 ? 'other' : 'empty'
}

/** Queues a turn that opens with this note, and wakes the agent. */
export function queueTurn(agent: Agent, note: Note): UserMessage {
  const message = messageOf(note, formatOf(agent.session))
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
export function yieldToQueue(agent: Agent, knock: Note): void {
  agent.cancel({ kind: 'hook', reason: knock.caption }, { keepInbox: true })
  agent.inbox.remove(queueTurn(agent, knock).id)
}

/** The live agent of a session. */
export const agentOf = (ctx: Context, session: Agent['session']): Agent | undefined => ctx.agents.get(session.id)
