/** Makes the folds and trims that are due. It runs between two steps, when every call has its result. */

import { replaceWithNote, surfaceOf, type Session } from '../host/session.ts'
import type { Plugin } from './plugin.ts'
import { blocksOf, type Block } from '../context/blocks.ts'
import { planNodeFold } from '../context/node-fold.ts'
import type { Replacement } from '../context/replacement.ts'
import { planTrim } from '../context/trim.ts'

function rewrite({ ctx, sessions }: Plugin, session: Session, plan: (blocks: Block[]) => Replacement[]): void {
  const blocks = blocksOf(surfaceOf(session), sessions.stateOf(session).transcript)
  for (const { range, note } of plan(blocks)) {
    replaceWithNote(
      ctx,
      session,
      range.flatMap((block) => block.messages),
      note,
    )
  }
}

/** Folds the nodes that have closed. If the host throws, the fold stays owed and the work stays in view. */
export function foldClosedNodes(plugin: Plugin, session: Session): void {
  const state = plugin.sessions.stateOf(session)
  for (const closing of state.debts.attemptFolds()) {
    rewrite(plugin, session, (blocks) => planNodeFold(state, blocks, closing))
    state.debts.dismiss(closing)
  }
}

export function trimStaleWork(plugin: Plugin, session: Session): void {
  const state = plugin.sessions.stateOf(session)
  const { trimTokens } = plugin.config
  if (trimTokens > 0) rewrite(plugin, session, (blocks) => planTrim(state, blocks, trimTokens))
}
