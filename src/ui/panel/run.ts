/** The projection of the run: why it goes or waits, and its token figures. */

import { emptyTree, initialActivity, runStatusOf, liveStatusOf, type ActivityState } from '../../../machines/index.ts'
import type { Config } from '../../config.ts'
import type { Projection } from '../../host/projection.ts'
import { trackActivity } from '../../state/activity.ts'
import { advance, emptyJournal, type Journal } from '../../state/journal.ts'
import { copyOfMeter, measure, newMeter, totalsOf, type Meter } from '../../state/meter.ts'
import type { SessionState } from '../../state/session-state.ts'
import { OWN_PROMPT_TOKENS } from '../../text/definitions.ts'
import { abridge } from './abridge.ts'
import { RUN_KEY, type RunView } from './views.ts'

interface State {
  readonly journal: Journal
  readonly meter: Meter
  readonly activity: ActivityState
  readonly changedAt: number
}

const stateOf = ({ journal, meter, activity, changedAt }: State, before = emptyTree): State => ({
  journal: { ...journal, tree: abridge(journal.tree, before) },
  meter,
  activity,
  changedAt,
})

/** Config goes into the view and never into the state, which the host stores. */
export const runProjection = ({ autoContinue }: Config): Projection<State, RunView> => ({
  key: RUN_KEY,
  empty: { journal: emptyJournal, meter: newMeter(), activity: initialActivity, changedAt: 0 },
  take(state, entry, seq) {
    const { journal } = advance(state.journal, entry)
    const meter = copyOfMeter(state.meter)
    measure(meter, entry)
    const activity = trackActivity(state.activity, entry)
    const isSamePlan = journal.tree === state.journal.tree && journal.notebook === state.journal.notebook
    return stateOf({ journal, meter, activity, changedAt: isSamePlan ? state.changedAt : seq }, state.journal.tree)
  },
  view: ({ journal, meter, activity, changedAt }) => ({
    ...liveStatusOf(runStatusOf(journal.run, autoContinue), activity),
    autoContinue,
    totals: totalsOf(meter, OWN_PROMPT_TOKENS),
    hasTrimmed: meter.trims.folded > 0,
    changedAt,
  }),
})

/** The projection's state for a log that the plugin has replayed already, as far as `seq`. */
export const runFrom = ({ journal, meter, activity }: SessionState, seq: number): State =>
  stateOf({ journal, meter: copyOfMeter(meter), activity, changedAt: seq })
