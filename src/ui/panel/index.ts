/** The host half of the web panel. */

import { addProjection } from '../../host/projection.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { outlineProjection } from './outline.ts'
import { runProjection } from './run.ts'

export function mountPanel({ ctx, config, sessions }: Plugin): void {
  addProjection(ctx, outlineProjection, (session) => outlineProjection.from(sessions.stateOf(session)))
  const run = runProjection(config)
  addProjection(ctx, run, (session) => run.from(sessions.stateOf(session)))
}
