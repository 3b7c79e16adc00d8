/** What happens before each request: the turn may end, finished work folds, and the model gets its news. */

import { currentNode } from '../../machines/index.ts'
import { judgeStep } from './auto-continue.ts'
import { foldClosedNodes, remindersFor, trimStaleWork } from './shrink.ts'
import { closedRootsOf } from '../context/fold-scope.ts'
import { isRound, putBack, seesOwnTools, yieldToQueue, type Agent, type UserMessage } from '../host/agent.ts'
import { beforeStep } from '../host/hooks.ts'
import { messageOf, type OwnMessage } from '../host/own-message.ts'
import { warn } from '../host/report.ts'
import { appendMessage, formatOf, isWritable } from '../host/session.ts'
import { inheritNotes } from './notes.ts'
import type { Plugin } from './plugin.ts'
import { KNOCK, noticeMessage } from '../text/messages.ts'
import { outcomeMessage } from '../text/summary.ts'

/** Ends the turn if the machine says so. Once the claimed messages are back, no later fault may let the step run. */
function endsTurn(plugin: Plugin, agent: Agent, claimed: readonly UserMessage[]): boolean {
  const { ctx, sessions, faults } = plugin
  const { session } = agent
  const actions = judgeStep(plugin, agent, claimed)
  if (!actions.has('endTurn')) return false
  putBack(
    agent,
    claimed.filter((message) => !isRound(message)),
  )
  faults.contain(session, 'ending a turn', () => {
    if (!isWritable(session)) return
    if (actions.has('startQueuedTurn')) yieldToQueue(agent, KNOCK)
    const state = sessions.stateOf(session)
    if (!state.notices.due.has('stuck')) return
    const own = noticeMessage('stuck', state)
    warn(ctx, own.caption)
    appendMessage(session, own)
  })
  return true
}

function newsFor({ ctx, sessions }: Plugin, agent: Agent): OwnMessage[] {
  if (!isWritable(agent.session)) return []
  const state = sessions.stateOf(agent.session)
  const { tree, notices, outcomes } = state
  const owed = outcomes.tagged('owed')
  const current = currentNode(tree)
  const onHold = current !== undefined && !notices.told.has('hidden') && !seesOwnTools(ctx, agent)
  return [
    ...(owed.length > 0 ? [outcomeMessage(state, closedRootsOf(state, owed), current)] : []),
    ...[...notices.due]
      .filter((topic) => topic !== 'approved' || seesOwnTools(ctx, agent))
      .map((topic) => noticeMessage(topic, state)),
    ...(onHold ? [noticeMessage('hidden', state)] : []),
  ]
}

export function mountPreStep(plugin: Plugin): void {
  const { faults } = plugin
  beforeStep(plugin.ctx, {
    admit(agent, claimed) {
      if (faults.contain(agent.session, 'judging a step', () => endsTurn(plugin, agent, claimed))) return false
      foldClosedNodes(plugin, agent)
      trimStaleWork(plugin, agent)
      return true
    },
    compose(agent, messages) {
      // The person may have closed a node while other plugins had their say.
      foldClosedNodes(plugin, agent)
      inheritNotes(plugin, agent)
      const composed = faults.contain(agent.session, 'telling the model', () => {
        const withdrawn = judgeStep(plugin, agent, messages).has('withdrawRound')
        const notices = newsFor(plugin, agent)
        const reminders = remindersFor(plugin, agent, notices, messages)
        const news = [...notices, ...reminders].map((own) => messageOf(own, formatOf(agent.session)))
        return [...news, ...messages.filter((message) => !(withdrawn && isRound(message)))]
      })
      return composed ?? [...messages]
    },
  })
}
