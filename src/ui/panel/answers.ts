/** Answers the page's questions about a session. None of them changes anything, or leaves a trace in the log. */

import { agentOf } from '../../host/agent.ts'
import { addQuestions } from '../../host/questions.ts'
import type { Plugin } from '../../plugin/plugin.ts'
import { listPlans } from '../../plugin/unfinished-plans.ts'
import { columnsOf } from '../../state/series.ts'
import { OWN_PROMPT_TOKENS } from '../../text/definitions.ts'
import { goneAt } from './gone.ts'
import { outlineOf, viewOf, wholeNode } from './outline.ts'
import { search } from './search.ts'
import { subjectFinder, type Subject } from './subjects.ts'
import type { Answers, Question } from './views.ts'

type Answerers = {
  readonly [Q in Question]: (subject: Subject, about: string, plugin: Plugin) => Answers[Q] | Promise<Answers[Q]>
}

const ANSWERERS: Answerers = {
  outline: ({ state }) => outlineOf(state),
  node: ({ state }, id) => wholeNode(state, id),
  search: ({ state }, words) => search(state, words),
  series: ({ state: { meter } }) => columnsOf(meter.series, meter.requests, OWN_PROMPT_TOKENS),
  fold: ({ events }, seq) => goneAt(events(), Number(seq)),
  async unfinished({ session }, _, plugin) {
    const agent = session && agentOf(plugin.ctx, session)
    const [latest] = agent ? await listPlans(plugin, agent) : []
    return latest ? viewOf(latest.goal) : null
  },
}

export function mountAnswers(plugin: Plugin): void {
  const subjectOf = subjectFinder(plugin)
  addQuestions(plugin.ctx, Object.keys(ANSWERERS) as Question[], async (question, sessionId, about) =>
    ANSWERERS[question](await subjectOf(sessionId), about, plugin),
  )
}
