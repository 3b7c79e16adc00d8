/** Runs a node's check when the model asks to finish the node. Nothing else ever runs one. */

import type { TreeNode } from '../../machines/index.ts'
import type { Agent } from '../host/agent.ts'
import { mentions, setsArgument } from '../host/mentions.ts'
import { runInShell, type Running } from '../host/run-shell.ts'
import { surfaceOf } from '../host/session.ts'
import { LIMITS, Refused } from '../protocol/contract.ts'
import { checkFailed, checkQuestion, checkUnseen } from '../text/check.ts'
import { checkLine } from '../text/node.ts'
import type { Plugin } from './plugin.ts'

/** Who calls a tool, and the call in hand. */
export interface Caller {
  readonly plugin: Plugin
  readonly agent: Agent
  readonly running: Running
}

/**
 * Whether the model had the check before it as it wrote its latest response: in our words, or in a call of its own.
 * The results of that response come too late.
 */
function hasSeenCheck({ plugin, agent: { session } }: Caller, node: TreeNode): boolean {
  const { transcript, commitments } = plugin.sessions.stateOf(session)
  if (commitments.showsOwnCheck(node)) return true
  return surfaceOf(session)
    .toReversed()
    .some((seq) => {
      const slot = transcript.at(seq)
      if (!slot) return false
      const { content } = slot.message
      const wasSent = slot.loggedAt < transcript.responses
      return setsArgument(content, 'check', node.check) || (wasSent && mentions(content, checkLine(node)))
    })
}

/** Resolves if the check exits with 0, and else throws `Refused` with the cause. */
export async function passCheck(caller: Caller, node: TreeNode): Promise<void> {
  if (!hasSeenCheck(caller, node)) throw new Refused(checkUnseen(node))
  const { plugin, agent, running } = caller
  const request = {
    command: node.check,
    description: `Run the check of ${node.id}`,
    timeoutMs: LIMITS.checkMinutes * 60_000,
  }
  const run = await runInShell(plugin.ctx, agent, running, request, checkQuestion(node))
  if (run.ending !== 'exited' || run.code !== 0) throw new Refused(checkFailed(node, run))
}
