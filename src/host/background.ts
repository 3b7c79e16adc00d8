/** Sees what goes on outside an agent's turn: its jobs and its subagents. Either wakes the agent when it ends. */

import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-jobs'
import type { Background } from '../../machines/index.ts'
import { isSubagent, type Session } from './session.ts'

/** Later hosts take a session id where earlier ones take the agent, name the owner differently, and have other events. */
interface Jobs {
  list(caller: Agent | string): readonly { kind: string; status: string; owner?: string; ownerSession?: string }[]
  onJobsChanged?(listener: (owner: Agent | undefined) => void): () => void
  readonly events?: {
    subscribe(filter: { owners: 'all' }, listener: (event: { job?: { owner?: Session['id'] } }) => void): () => void
  }
}

/** The live agent that gave a subagent its errand. */
export function parentOf(ctx: Context, { session }: Agent): Agent | undefined {
  const { parentSession } = session.header
  return isSubagent(session) && parentSession !== undefined ? ctx.agents.get(parentSession) : undefined
}

/** Calls `listener` with each subagent as it is made or loaded. */
export function onSubagent(ctx: Context, listener: (child: Agent, parent: Agent) => void): void {
  ctx.on('agent/created', ({ agent }) => {
    const parent = parentOf(ctx, agent)
    if (parent) listener(agent, parent)
  })
}

/** An agent, its parent, and so on. */
const lineOf = (ctx: Context, agent: Agent | undefined): Agent[] =>
  agent ? [agent, ...lineOf(ctx, parentOf(ctx, agent))] : []

/** What runs for an agent, or for its subagents at any depth. */
export function backgroundOf(ctx: Context, agent: Agent): Background {
  const registry = ctx.get('jobs') as Jobs | undefined
  const jobsOf = (owner: Agent): ReturnType<Jobs['list']> =>
    [owner, owner.id]
      .flatMap((caller) => registry?.list(caller) ?? [])
      .filter((job) => (job.owner ?? job.ownerSession) === owner.id && ['running', 'stopping'].includes(job.status))
  const family = ctx.agents.list().filter((other) => lineOf(ctx, other).includes(agent))
  const jobs = family.flatMap(jobsOf)
  return {
    subagent:
      jobs.some(({ kind }) => kind === 'subagent') ||
      family.some((other) => other !== agent && other.status === 'running'),
    job: jobs.some(({ kind }) => kind !== 'subagent'),
  }
}

/** Calls `listener` with each agent that is loaded, comes to rest or is given a command, or whose background may have changed. */
export function onBackgroundChange(ctx: Context, listener: (agent: Agent) => void): void {
  const tell = (agent: Agent | undefined): void => lineOf(ctx, agent).forEach((each) => listener(each))
  ctx.on('agent/created', ({ agent }) => tell(agent))
  ctx.on('agent/status', ({ agent }) => tell(agent))
  ctx.on('session/event', (session, { type }) => type === 'command/done' && tell(ctx.agents.get(session.id)))
  ctx.on('agent/disposed', ({ agent }) => tell(parentOf(ctx, agent)))
  ctx.inject(['jobs'], (inner) => {
    const jobs = inner.jobs as Jobs
    jobs.onJobsChanged?.(tell)
    const { events } = jobs
    if (events)
      inner.effect(() =>
        events.subscribe({ owners: 'all' }, ({ job }) => tell(job?.owner && ctx.agents.get(job.owner))),
      )
  })
  ctx.agents.list().forEach(tell)
}
