/** Puts the host's questions to the auto-continue machine, and carries out the actions that it answers with. */

import {
  currentNode,
  openGoalOf,
  transitionRun,
  type Obstacle,
  type RunEffect,
  type RunEvent,
} from '../../machines/index.ts'
import {
  agentOf,
  hasActiveHostGoal,
  hasQueuedInput,
  isRound,
  queueOf,
  queueTurn,
  seesOwnTools,
  withdrawRounds,
  type Agent,
  type UserMessage,
} from '../host/agent.ts'
import { backgroundOf } from '../host/background.ts'
import { onRoundsStale, onTurnStopping } from '../host/hooks.ts'
import { isFromPerson } from '../host/own-message.ts'
import { isSubagent, isWritable } from '../host/session.ts'
import { keepStopsLoggable } from '../host/stop-reason.ts'
import type { Plugin } from './plugin.ts'
import { roundMessage } from '../text/messages.ts'

function obstacleInPlan({ sessions }: Plugin, agent: Agent): Obstacle | null {
  const { tree } = sessions.stateOf(agent.session)
  return currentNode(tree) ? null : openGoalOf(tree) ? 'all-waiting' : 'no-work'
}

function obstacleInHost({ ctx }: Plugin, agent: Agent): Obstacle | null {
  if (!isWritable(agent.session)) return 'unknown-format'
  return seesOwnTools(ctx, agent) ? null : 'tools-hidden'
}

/** What stands in the way of the round that the person asks for with `resume`. */
export const obstacleToWaking = (plugin: Plugin, agent: Agent): Obstacle | null =>
  obstacleInHost(plugin, agent) ?? obstacleInPlan(plugin, agent)

/** What stands in the way of a round that nobody asked for. */
export function obstacleToRound(plugin: Plugin, agent: Agent): Obstacle | null {
  const { ctx, config, sessions } = plugin
  const obstacle = obstacleInPlan(plugin, agent) ?? obstacleInHost(plugin, agent)
  if (obstacle) return obstacle
  if (!config.autoContinue) return 'switched-off'
  if (isSubagent(agent.session)) return 'subagent'
  if (hasQueuedInput(agent)) return 'input-queued'
  if (sessions.stateOf(agent.session).planMode) return 'plan-mode'
  if (hasActiveHostGoal(ctx, agent)) return 'host-goal'
  const { subagent, job } = backgroundOf(ctx, agent)
  return subagent || job ? 'background-job' : null
}

/** The machine's answer to a question, which changes no state. */
const ask = ({ sessions }: Plugin, agent: Agent, question: RunEvent): readonly RunEffect[] =>
  transitionRun(sessions.stateOf(agent.session).journal.run, question).effects

const askToWake = (plugin: Plugin, agent: Agent): readonly RunEffect[] =>
  ask(plugin, agent, { type: 'wakeProposed', obstacle: obstacleToWaking(plugin, agent) })

/** Whether `resume` would send an idle agent a round. */
export const wouldWake = (plugin: Plugin, agent: Agent): boolean => askToWake(plugin, agent).length > 0

/** The machine's answer to a step that is about to open with these messages. */
export function judgeStep(plugin: Plugin, agent: Agent, messages: readonly UserMessage[]): Set<RunEffect['type']> {
  const facts = { withPerson: messages.some(isFromPerson), withRound: messages.some(isRound), queue: queueOf(agent) }
  return new Set(ask(plugin, agent, { type: 'stepProposed', ...facts }).map(({ type }) => type))
}

export function mountAutoContinue(plugin: Plugin): void {
  const { ctx, config, sessions, faults } = plugin
  const cap = config.maxAutoRounds
  function sendRounds(agent: Agent, effects: readonly RunEffect[]): void {
    const { tree } = sessions.stateOf(agent.session)
    for (const effect of effects)
      if (effect.type === 'sendRound') queueTurn(agent, roundMessage(effect.params.round, cap, tree))
  }

  keepStopsLoggable(ctx)

  onTurnStopping(ctx, (agent) => {
    faults.contain(agent.session, 'continuing', () =>
      sendRounds(agent, ask(plugin, agent, { type: 'turnStopping', cap, obstacle: obstacleToRound(plugin, agent) })),
    )
  })

  sessions.onEffect((session, effect) => {
    if (effect.type !== 'wake') return
    // The host takes no message while it is still publishing the event that led here.
    queueMicrotask(() =>
      faults.contain(session, 'resuming', () => {
        const agent = agentOf(ctx, session)
        if (agent) sendRounds(agent, askToWake(plugin, agent))
      }),
    )
  })

  onRoundsStale(ctx, (agent) =>
    faults.contain(agent.session, 'withdrawing a continuation', () => withdrawRounds(agent)),
  )
}
