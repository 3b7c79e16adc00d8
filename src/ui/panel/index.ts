/** The host half of the web panel. */

import type { Context } from '@deepseek-ai/cordis'
import type { Config } from '../../config.ts'
import { PLUGIN } from '../../protocol/contract.ts'
import { addPageMeta } from '../../host/page.ts'
import { addProjection } from '../../host/projection.ts'
import { outlineProjection } from './outline.ts'
import { runProjection } from './run.ts'
import type { Switch } from './views.ts'

/** While the plugin is off, the page is told so and no session is read. */
export function mountPanel(ctx: Context, config: Config): void {
  addPageMeta(ctx, PLUGIN, (config.enabled ? 'on' : 'off') satisfies Switch)
  if (!config.enabled) return
  addProjection(ctx, outlineProjection)
  addProjection(ctx, runProjection(config))
}
