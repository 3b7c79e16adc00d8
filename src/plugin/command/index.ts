/** The `/task-tree` command. */

import type { Context } from '@deepseek-ai/cordis'
import { Refused } from '../../protocol/contract.ts'
import { addCommand } from '../../host/hooks.ts'
import type { Plugin } from '../plugin.ts'
import { ABOUT, DISABLED, helpText, unknownSubcommand, wrongUsage } from '../../text/command.ts'
import { readCommandLine } from '../../protocol/command-line.ts'
import { NOTES } from './notes.ts'
import { REPORTS } from './reports.ts'
import { STEERING } from './steering.ts'
import type { Subcommand } from './subcommand.ts'

/** Registers the command with the built-in subcommands and those that other parts of the plugin bring. */
export function mountCommand(plugin: Plugin, more: Record<string, Subcommand>): void {
  const help: Subcommand = {
    usage: 'help',
    about: 'show this list',
    accepts: () => true,
    run: () => helpText([...table.values()]),
  }
  const table: Map<string, Subcommand> = new Map(Object.entries({ ...REPORTS, ...STEERING, ...NOTES, ...more, help }))

  addCommand(plugin.ctx, { description: ABOUT, hint: [...table.keys()].join(' | ') }, async (input, agent, id) => {
    try {
      const line = readCommandLine(input)
      const subcommand = table.get(line.verb)
      if (!subcommand) throw new Refused(unknownSubcommand(line.verb, [...table.values()]))
      if (!(subcommand.accepts?.(line) ?? line.rest === '')) throw new Refused(wrongUsage(subcommand))
      return {
        ok: true,
        text: await subcommand.run({ id, plugin, agent, line, state: plugin.sessions.stateOf(agent.session) }),
      }
    } catch (error) {
      if (!(error instanceof Refused)) plugin.faults.report(agent.session, 'running a command', error)
      return { ok: false, text: error instanceof Error ? error.message : String(error) }
    }
  })
}

/** While the plugin is off, the command says how to turn it on. Only questions succeed, so that nothing is replayed later. */
export function mountDisabledCommand(ctx: Context, mistakes: readonly string[]): void {
  addCommand(ctx, { description: ABOUT, hint: 'status | help' }, async (input) => {
    const { verb } = readCommandLine(input)
    return { ok: verb === 'status' || verb === 'help', text: [...mistakes, DISABLED].join('\n') }
  })
}
