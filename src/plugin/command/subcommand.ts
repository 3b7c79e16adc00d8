/** What a subcommand of `/task-tree` is, and how one previews a move. */

import type { TreeChange } from '../../../machines/index.ts'
import type { Agent } from '../../host/agent.ts'
import { meaningOfCommand } from '../../protocol/moves.ts'
import type { SessionState } from '../../state/session-state.ts'
import type { Plugin } from '../plugin.ts'
import { preview } from '../preview.ts'
import { personRefusal, type Usage } from '../../text/command.ts'
import type { CommandLine } from '../../protocol/command-line.ts'

export interface Invocation {
  /** The host's id for this run of the command. */
  readonly id: string
  readonly plugin: Plugin
  readonly agent: Agent
  readonly state: SessionState
  readonly line: CommandLine
}

/** Like a tool, a subcommand changes no state: its logged success is the commit. It refuses by throwing `Refused`. */
export interface Subcommand extends Usage {
  /** Whether these words after the verb fit `usage`. Without it, there may be none. */
  readonly accepts?: (line: CommandLine) => boolean
  run(invocation: Invocation): string | Promise<string>
}

/** What replay will do to the tree if the command succeeds. Throws `Refused` if the machines refuse. */
export function previewMove({ state: { tree }, line }: Invocation): TreeChange | undefined {
  const event = meaningOfCommand(line, tree).tree
  return typeof event === 'object' ? preview(tree, event, personRefusal) : undefined
}
