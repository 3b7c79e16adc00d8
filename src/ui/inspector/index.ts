/** Starts the inspector when it is asked for. Until then none of it is loaded. */

import type { Subcommand } from '../../plugin/command/subcommand.ts'
import { PLUGIN, Refused } from '../../protocol/contract.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { INSPECT, inspectorFailed, inspectorLine, inspectorReply } from '../../text/inspector.ts'
import type { Viewer } from './viewer.ts'

export function mountInspector(plugin: Plugin): Record<string, Subcommand> {
  let viewer: Promise<Viewer> | undefined
  let print = (line: string): void => console.error(line)
  plugin.ctx.effect(() => async () => {
    print = () => {}
    const started = await viewer?.catch(() => undefined)
    started?.close()
  })

  const start = (): Promise<Viewer> =>
    (viewer ??= import('./viewer.ts')
      .then(({ startViewer }) => startViewer(plugin))
      .catch((error: unknown) => {
        viewer = undefined
        throw new Refused(inspectorFailed(error instanceof Error ? error.message : String(error)))
      }))

  // DSH shows no plugin's log in the terminal, and a headless run's stdout is its answer.
  if (plugin.config.inspect)
    start().then(
      (started) => print(inspectorLine(started.addressOf())),
      (error: Error) => print(`${PLUGIN}: ${error.message}`),
    )

  return {
    inspect: { ...INSPECT, run: async ({ agent }) => inspectorReply((await start()).addressOf(agent.session)) },
  }
}
