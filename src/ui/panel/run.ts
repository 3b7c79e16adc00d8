/** The projection of the run: why it goes or waits, and its token figures. */

import {
  emptyTree,
  initialActivity,
  runStatusOf,
  liveStatusOf,
  type ActivityState,
  type TreeNode,
} from '../../../machines/index.ts'
import type { Config } from '../../config.ts'
import { trackActivity } from '../../state/activity.ts'
import { advance, emptyJournal, type Journal } from '../../state/journal.ts'
import { emptyMeter, measure, totalsOf, type Meter } from '../../state/meter.ts'
import { OWN_PROMPT_TOKENS } from '../../text/definitions.ts'
import { abridge } from './abridge.ts'
import type { PanelProjection } from './projection.ts'
import type { RunView, Views } from './views.ts'

interface State {
  readonly journal: Journal
  readonly meter: Meter
  readonly activity: ActivityState
}

/** The run depends on which moves the tree accepted, and on none of its words. */
const blank = (node: TreeNode): TreeNode => ({
  ...node,
  title: '',
  detail: '',
  outcome: node.outcome && { ...node.outcome, text: '' },
})

const stateOf = ({ journal, meter, activity }: State, before = emptyTree): State => ({
  journal: { ...journal, tree: abridge(journal.tree, before, blank) },
  meter,
  activity,
})

/** Config goes into the view and never into the state, which the host stores. */
export const runProjection = ({ autoContinue }: Config): PanelProjection<State, RunView> => ({
  key: 'taskTreeRun' satisfies keyof Views,
  empty: { journal: emptyJournal, meter: emptyMeter, activity: initialActivity },
  from: (state) => stateOf(state),
  take(state, entry) {
    const { journal } = advance(state.journal, entry)
    const meter = measure(state.meter, entry)
    const activity = trackActivity(state.activity, entry)
    const isSame = journal === state.journal && meter === state.meter && activity === state.activity
    return isSame ? state : stateOf({ journal, meter, activity }, state.journal.tree)
  },
  view: ({ journal, meter, activity }) =>
    journal.tree.goal && {
      ...liveStatusOf(runStatusOf(journal.run, autoContinue), activity),
      autoContinue,
      totals: totalsOf(meter, OWN_PROMPT_TOKENS),
      series: meter.series,
      stride: meter.stride,
    },
})
