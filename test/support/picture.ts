/** All that a stored session must keep, as plain JSON. */

import { goalsOf, phaseOf, runStatusOf, liveStatusOf, walk } from '../../machines/index.ts'
import { entriesIn } from '../../src/host/decode.ts'
import { SessionState } from '../../src/state/session-state.ts'

export function stateOfLog(events) {
  const state = new SessionState()
  for (const { entry } of entriesIn(events)) state.take(entry)
  return state
}

export function pictureOfLog(events) {
  const state = stateOfLog(events)
  const { tree, run, notebook } = state.journal
  const nodes = goalsOf(tree).flatMap((goal) => [...walk(goal)])
  return {
    nodes: nodes.map((node) => {
      const { id, title, detail, check, waitsFor, history, outcome } = node
      return { id, phase: phaseOf(node), title, detail, check, waitsFor, history, outcome }
    }),
    notes: notebook.notes,
    run: liveStatusOf(runStatusOf(run), state.activity),
    skipped: state.notices.skipped,
  }
}
