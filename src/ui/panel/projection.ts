/** What the panel's projections have in common. */

import type { Projection } from '../../host/projection.ts'
import type { SessionState } from '../../state/session-state.ts'

export interface PanelProjection<State, View> extends Projection<State, View> {
  /** The state that `take` would reach on a log that the plugin has replayed already. */
  from(state: SessionState): State
}
