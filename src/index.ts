/** The Cordis plugin: it mounts each part, and holds no logic of its own. */

import type { Context } from '@deepseek-ai/cordis'
import { mountAutoContinue } from './plugin/auto-continue.ts'
import { mountChangedFiles } from './plugin/changed-files.ts'
import { mountCommand, mountDisabledCommand } from './plugin/command/index.ts'
import { Config, KEYS, mistakesIn, valuesOf, type LiveConfig } from './config.ts'
import { PLUGIN } from './protocol/contract.ts'
import { PLAN_FILES } from './plugin/command/plan-files.ts'
import { Faults } from './plugin/faults.ts'
import { mountGate } from './plugin/gate.ts'
import { addPromptSection } from './host/hooks.ts'
import { mountLive } from './host/live.ts'
import { straysOf } from './host/profile.ts'
import { warn } from './host/report.ts'
import { mistakeText } from './text/config.ts'
import { mountInspector } from './ui/inspector/index.ts'
import { Sessions } from './plugin/sessions.ts'
import { mountPanel } from './ui/panel/index.ts'
import { mountSetup } from './ui/panel/setup.ts'
import { mountPreStep } from './plugin/pre-step.ts'
import { mountLiveStatus } from './plugin/live-status.ts'
import { PROMPT_SECTION } from './text/prompt.ts'
import { mountTools } from './plugin/tools.ts'

export { Config }

export const name = PLUGIN

export const inject = ['agents', 'systemPrompt', 'tools']

function mount(ctx: Context, config: Config, mistakes: readonly string[]): void {
  if (!config.enabled) return mountDisabledCommand(ctx, mistakes)
  const faults = new Faults(ctx)
  const plugin = { ctx, config, faults, sessions: new Sessions(ctx, faults) }
  addPromptSection(ctx, config.promptOrder, PROMPT_SECTION)
  mountTools(plugin)
  if (config.checkpointGate) mountGate(plugin)
  mountChangedFiles(plugin)
  mountPanel(plugin)
  mountPreStep(plugin)
  mountAutoContinue(plugin)
  mountLiveStatus(plugin)
  mountCommand(plugin, { ...mountInspector(plugin), ...PLAN_FILES })
}

export async function apply(ctx: Context, config: LiveConfig): Promise<void> {
  const mistakes = mistakesIn({ config: valuesOf(config), strays: straysOf(ctx) }).map((one) => mistakeText(one, KEYS))
  for (const mistake of mistakes) warn(ctx, mistake)
  mountSetup(ctx, () => valuesOf(config))
  await mountLive(ctx, inject, (scope) => mount(scope, valuesOf(config), mistakes))
}
