/** Puts the host's questions to the auto-continue machine, and carries out the actions that it answers with. */

import { currentNode, transitionRun, type Obstacle, type RunEffect } from '../../machines/index.ts'
import {
  agentOf,
  hasActiveHostGoal,
  hasBackgroundWork,
  hasQueuedInput,
  isRound,
  queueOf,
  queueTurn,
  seesOwnTools,
  withdrawRounds,
  type Agent,
  type UserMessage,
} from '../host/agent.ts'
import { onRoundsStale, onTurnStopping } from '../host/hooks.ts'
import { isFromPerson } from '../host/note.ts'
import { isSubagent, isWritable } from '../host/session.ts'
import type { Plugin } from './plugin.ts'
import { roundNote } from '../text/notes.ts'

/** What stands in the way of any message that asks the model to go on, also one that the person asks for. */
export function obstacleToWaking({ ctx, sessions }: Plugin, agent: Agent): Obstacle | null {
  if (!currentNode(sessions.stateOf(agent.session).tree)) return 'no-work'
  if (!isWritable(agent.session)) return 'unknown-format'
  return seesOwnTools(ctx, agent) ? null : 'tools-hidden'
}

/** What stands in the way of a round that nobody asked for. */
export function obstacleToRound(plugin: Plugin, agent: Agent): Obstacle | null {
  const { ctx, config, sessions } = plugin
  const obstacle = obstacleToWaking(plugin, agent)
  if (obstacle) return obstacle
  if (!config.autoContinue) return 'switched-off'
  if (isSubagent(agent.session)) return 'subagent'
  if (hasQueuedInput(agent)) return 'input-queued'
  if (sessions.stateOf(agent.session).planMode) return 'plan-mode'
  if (hasActiveHostGoal(ctx, agent)) return 'host-goal'
  return hasBackgroundWork(ctx, agent) ? 'background-job' : null
}

/** The machine's answer to a step that is about to open with these messages. */
export function judgeStep(
  { sessions }: Plugin,
  agent: Agent,
  messages: readonly UserMessage[],
): Set<RunEffect['type']> {
  const facts = { withPerson: messages.some(isFromPerson), withRound: messages.some(isRound), queue: queueOf(agent) }
  const { effects } = transitionRun(sessions.stateOf(agent.session).journal.run, { type: 'stepProposed', ...facts })
  return new Set(effects.map(({ type }) => type))
}

export function mountAutoContinue(plugin: Plugin): void {
  const { ctx, config, sessions, faults } = plugin
  const cap = config.maxAutoRounds
  const sendRound = (agent: Agent, round: number): void => {
    queueTurn(agent, roundNote(round, cap, currentNode(sessions.stateOf(agent.session).tree)))
  }

  onTurnStopping(ctx, (agent) => {
    faults.contain(agent.session, 'continuing', () => {
      const { run } = sessions.stateOf(agent.session).journal
      const { effects } = transitionRun(run, { type: 'turnStopping', cap, obstacle: obstacleToRound(plugin, agent) })
      for (const effect of effects) if (effect.type === 'sendRound') sendRound(agent, effect.params.round)
    })
  })

  sessions.onEffect((session, effect) => {
    if (effect.type !== 'wake') return
    // The host takes no message while it is still publishing the event that led here.
    queueMicrotask(() =>
      faults.contain(session, 'resuming', () => {
        const agent = agentOf(ctx, session)
        if (agent && !obstacleToWaking(plugin, agent)) sendRound(agent, 0)
      }),
    )
  })

  onRoundsStale(ctx, (agent) =>
    faults.contain(agent.session, 'withdrawing a continuation', () => withdrawRounds(agent)),
  )
}
