/** Finds the plans that other sessions of the same folder have left unfinished. */

import { draftOf, openGoalOf, type TreeNode } from '../../machines/index.ts'
import { runningSessions, type Agent } from '../host/agent.ts'
import { eventsFrom, isSubagent } from '../host/session.ts'
import { otherSessionsOf } from '../host/stored-sessions.ts'
import type { ImportedPlan } from '../protocol/imported-plan.ts'
import { plansLeftIn, type LeftPlans } from '../state/left-plans.ts'
import type { Plugin } from './plugin.ts'

export interface UnfinishedPlan {
  readonly sessionId: string
  readonly movedAt: number
  readonly goal: TreeNode
  readonly plan: ImportedPlan
}

/** Reading a log costs as much as opening its session, so a list that nobody may want reads only so many, for so long. */
const LISTING = { sessions: 100, msForFirst: 2000, msForMore: 150 }

function unfinishedIn(sessionId: string, { journal, goals }: LeftPlans): UnfinishedPlan[] {
  const goal = openGoalOf(journal.tree)
  const arrival = goal && goals.get(goal.id)
  if (!goal || !arrival) return []
  const { movedAt, origin, source } = arrival
  return [{ sessionId, movedAt, goal, plan: { goal: draftOf(goal), origin, source, notes: journal.notebook.notes } }]
}

/**
 * Reads the sessions from the one last used. After each it yields the plans that no unread session can have moved
 * since, so they come with the latest first. A plan that has moved on elsewhere, or that is being worked on now, is
 * left out. A subagent is offered none.
 */
async function* unfinishedPlans({ ctx }: Plugin, { session }: Agent): AsyncGenerator<UnfinishedPlan[]> {
  const stored = isSubagent(session) ? [] : await otherSessionsOf(ctx, session)
  const running = runningSessions(ctx)
  const lastMoves = new Map<string | undefined, { movedAt: number; sessionId: string }>()
  function noteMoves(sessionId: string, { goals }: LeftPlans): void {
    for (const { origin, movedAt } of goals.values())
      if (movedAt > (lastMoves.get(origin)?.movedAt ?? 0)) lastMoves.set(origin, { movedAt, sessionId })
  }
  noteMoves(session.id, plansLeftIn(eventsFrom(session, 0) ?? []))
  let found: UnfinishedPlan[] = []
  for (const [index, { id, events }] of stored.entries()) {
    // A log that cannot be read has no plan to offer.
    const left = await events()
      .then(plansLeftIn)
      .catch(() => plansLeftIn([]))
    noteMoves(id, left)
    if (!running.has(id)) found.push(...unfinishedIn(id, left))
    const unreadUntil = stored[index + 1]?.usedUntil ?? 0
    yield found
      .filter(
        ({ movedAt, plan, sessionId }) => movedAt > unreadUntil && lastMoves.get(plan.origin)?.sessionId === sessionId,
      )
      .toSorted((a, b) => b.movedAt - a.movedAt)
    found = found.filter(({ movedAt }) => movedAt <= unreadUntil)
  }
}

/** The unfinished plans of the sessions last used. */
export async function listPlans(plugin: Plugin, agent: Agent): Promise<UnfinishedPlan[]> {
  const plans: UnfinishedPlan[] = []
  let [read, began] = [0, 0]
  for await (const more of unfinishedPlans(plugin, agent)) {
    plans.push(...more)
    began ||= performance.now()
    const allowed = plans.length > 0 ? LISTING.msForMore : LISTING.msForFirst
    if (++read === LISTING.sessions || performance.now() - began > allowed) break
  }
  return plans
}

/** The latest unfinished plan, or the one of this session, however far back it lies. */
export async function findPlan(plugin: Plugin, agent: Agent, sessionId?: string): Promise<UnfinishedPlan | undefined> {
  for await (const plans of unfinishedPlans(plugin, agent)) {
    const found = plans.find((plan) => plan.sessionId === (sessionId ?? plan.sessionId))
    if (found) return found
  }
  return undefined
}
