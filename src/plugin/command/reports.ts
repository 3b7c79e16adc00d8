/** The subcommands that only show something. */

import { findNode } from '../../../machines/index.ts'
import { obstacleToRound } from '../auto-continue.ts'
import { statusNow } from '../live-status.ts'
import { Refused } from '../../protocol/contract.ts'
import { faultLines, personRefusal, runLine } from '../../text/command.ts'
import { lines } from '../../protocol/strings.ts'
import { noteLines } from '../../text/notebook.ts'
import { nodeInFull, outlineOf } from '../../text/outline.ts'
import { statsText } from '../../text/stats.ts'
import type { Invocation, Subcommand } from './subcommand.ts'

function showTree({ plugin, agent, state }: Invocation): string {
  return lines(
    outlineOf(state.tree, 'person'),
    noteLines(state.journal.notebook),
    runLine(statusNow(plugin, agent), obstacleToRound(plugin, agent)),
    faultLines(plugin.faults.of(agent.session), state.notices.skipped),
  )
}

function showNode({ state, line: { id } }: Invocation): string {
  const { tree } = state
  const node = findNode(tree, id)
  if (!node) throw new Refused(personRefusal({ reason: 'unknown-node', id }, tree))
  return nodeInFull(node, state.tracesOf(id), 'person')
}

export const REPORTS: Record<string, Subcommand> = {
  status: {
    usage: 'status [id]',
    about: 'show the tree, the notes and why the run goes or waits, or one node in full',
    accepts: ({ text }) => text === '',
    run: (invocation) => (invocation.line.id ? showNode(invocation) : showTree(invocation)),
  },
  stats: {
    usage: 'stats',
    about: 'show the tokens that were folded, kept and saved',
    run: ({ state }) => statsText(state),
  },
}
