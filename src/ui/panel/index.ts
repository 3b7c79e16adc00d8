/** The host half of the web panel. */

import { addProjection } from '../../host/projection.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { mountAnswers } from './answers.ts'
import { runFrom, runProjection } from './run.ts'

export function mountPanel(plugin: Plugin): void {
  const { ctx, config, sessions } = plugin
  addProjection(ctx, runProjection(config), (session, seq) => runFrom(sessions.stateOf(session), seq))
  mountAnswers(plugin)
}
