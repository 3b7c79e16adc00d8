/** Makes the folds and trims that are due. It runs between two steps, when every call has its result. */

import { blocksOf, type Block } from '../context/blocks.ts'
import { planNodeFold } from '../context/node-fold.ts'
import { planReminder } from '../context/reminders.ts'
import type { Replacement } from '../context/replacement.ts'
import { planTrim } from '../context/trim.ts'
import { seesOwnTools, type Agent, type UserMessage } from '../host/agent.ts'
import { textOf } from '../host/content.ts'
import { isFromPerson, labelOf, type OwnMessage } from '../host/own-message.ts'
import { isWritable, replaceWithMessage, surfaceOf, type Session } from '../host/session.ts'
import type { DueFold } from '../state/outcomes.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Plugin } from './plugin.ts'

/** Folds that the host refused. The log cannot tell one from a fold that was left to the parent. */
const toRetry = new WeakMap<Session, readonly DueFold[]>()

/** Work leaves the context only in a session that can recall it, and that takes our messages. */
function rewrite(
  { ctx, sessions }: Plugin,
  agent: Agent,
  plan: (state: SessionState, blocks: Block[]) => Replacement[],
): void {
  const { session } = agent
  const state = sessions.stateOf(session)
  if (!isWritable(session)) return
  const replacements = plan(state, blocksOf(surfaceOf(session), state.transcript))
  // Asking the host which tools the model sees rebuilds its list, so that comes last.
  if (replacements.length === 0 || !seesOwnTools(ctx, agent)) return
  for (const { range, own } of replacements) {
    const messages = range.flatMap((block) => block.messages)
    replaceWithMessage(ctx, session, messages, own)
  }
}

/** Folds the nodes that have closed. If the host throws, the work stays in view and the next step tries again. */
export function foldClosedNodes(plugin: Plugin, agent: Agent): void {
  const { session } = agent
  plugin.faults.contain(session, 'folding', () => {
    const { outcomes, tree, transcript } = plugin.sessions.stateOf(session)
    const due = outcomes.dueFolds(tree, transcript)
    const failed = toRetry.get(session)?.filter(({ ids }) => !due.some((fold) => fold.ids[0] === ids[0])) ?? []
    const folds = [...failed, ...due]
    for (const [index, fold] of folds.entries()) {
      toRetry.set(session, folds.slice(index))
      rewrite(plugin, agent, (state, blocks) => planNodeFold(state, blocks, fold))
    }
    toRetry.delete(session)
  })
}

export function trimStaleWork(plugin: Plugin, agent: Agent): void {
  const { trimTokens } = plugin.config
  if (trimTokens === 0) return
  plugin.faults.contain(agent.session, 'folding', () =>
    rewrite(plugin, agent, (state, blocks) => planTrim(state, blocks, trimTokens)),
  )
}

/** The reminder of what must be in view and is not, given the notices and the other messages that open the step. */
export function remindersFor(
  { sessions, faults }: Plugin,
  { session }: Agent,
  notices: readonly OwnMessage[],
  messages: readonly UserMessage[],
): OwnMessage[] {
  const plan = (): OwnMessage[] => {
    const state = sessions.stateOf(session)
    const news = [...notices.map(({ text }) => text), ...messages.filter(labelOf).map(({ content }) => textOf(content))]
    return planReminder(state, () => blocksOf(surfaceOf(session), state.transcript), news, messages.some(isFromPerson))
  }
  return (isWritable(session) && faults.contain(session, 'reminding the model', plan)) || []
}
