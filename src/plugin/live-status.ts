/** Says what a run waits for. The host logs no job or subagent as it ends, so the plugin logs what it sees of them. */

import {
  runsFreely,
  runStatusOf,
  liveStatusOf,
  transitionActivity,
  transitionRun,
  type ActivityState,
  type RunEvent,
  type LiveStatus,
} from '../../machines/index.ts'
import { agentOf, type Agent } from '../host/agent.ts'
import { backgroundOf, onBackgroundChange } from '../host/background.ts'
import { logRecord } from '../host/record.ts'
import { endOfLog, isWritable } from '../host/session.ts'
import { RECORDS } from '../protocol/records.ts'
import type { Plugin } from './plugin.ts'

function activityNow({ ctx, sessions }: Plugin, agent: Agent): ActivityState {
  const { activity } = sessions.stateOf(agent.session)
  return transitionActivity(activity, { type: 'backgroundSeen', ...backgroundOf(ctx, agent) }).state
}

/** Where the run stands now, or would stand after a command's event. */
export function statusNow(plugin: Plugin, agent: Agent, event?: RunEvent): LiveStatus {
  const { run } = plugin.sessions.stateOf(agent.session).journal
  const status = runStatusOf(event ? transitionRun(run, event).state : run, plugin.config.autoContinue)
  return liveStatusOf(status, activityNow(plugin, agent))
}

/** Only the panel reads these records, and only of a session with a plan whose turn does not run freely. */
function recordBackground(plugin: Plugin, agent: Agent): void {
  const { ctx, sessions } = plugin
  if (endOfLog(agent.session) === 0) return
  const { tree, journal, activity } = sessions.stateOf(agent.session)
  if (!tree.goal || !isWritable(agent.session) || runsFreely(runStatusOf(journal.run))) return
  if (activityNow(plugin, agent) !== activity)
    logRecord(agent, RECORDS.background, JSON.stringify(backgroundOf(ctx, agent)))
}

export function mountLiveStatus(plugin: Plugin): void {
  const { ctx, faults } = plugin
  let mounted = true
  ctx.effect(() => () => void (mounted = false))
  // The host takes no message while it is still publishing the event that led here.
  onBackgroundChange(ctx, (agent) =>
    queueMicrotask(() =>
      faults.contain(agent.session, 'watching jobs and subagents', () => {
        if (mounted && agentOf(ctx, agent.session) === agent) recordBackground(plugin, agent)
      }),
    ),
  )
}
