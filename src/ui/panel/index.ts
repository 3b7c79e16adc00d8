/** The host half of the web panel. */

import type { Context } from '@deepseek-ai/cordis'
import { addPageMeta } from '../../host/page.ts'
import { addProjection } from '../../host/projection.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { PLUGIN } from '../../protocol/contract.ts'
import { outlineProjection } from './outline.ts'
import { runProjection } from './run.ts'
import type { Switch } from './views.ts'

/** Tells the page whether the plugin is on. */
export function mountSwitch(ctx: Context, enabled: boolean): void {
  addPageMeta(ctx, PLUGIN, (enabled ? 'on' : 'off') satisfies Switch)
}

export function mountPanel({ ctx, config, sessions }: Plugin): void {
  addProjection(ctx, outlineProjection, (session) => outlineProjection.from(sessions.stateOf(session)))
  const run = runProjection(config)
  addProjection(ctx, run, (session) => run.from(sessions.stateOf(session)))
}
