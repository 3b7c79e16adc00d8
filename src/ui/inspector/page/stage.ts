/** Shows one actor: its statechart with the live states lit, its snapshot, and the event that brought it there. */

import type { StoredState } from '../../../../machines/index.ts'
import { CHARTS, drawChart, RULE_CHARTS } from '../../chart/index.ts'
import type { StepReport } from '../protocol.ts'
import { byId } from './dom.ts'
import { LOOP } from './picture.ts'
import { leavesOf, onlyIn, pairsOf } from './rows.ts'

let drawn = ''

function describe({ event: { type, ...facts }, actions }: StepReport): string {
  const details = pairsOf(facts)
  return [type, details && `(${details})`, actions.length > 0 && `/ ${actions.join(', ')}`].filter(Boolean).join(' ')
}

export function showActor(actor: string, state: StoredState, step: StepReport | undefined, withRules: boolean): void {
  byId('actor').textContent = actor
  byId('value').textContent = leavesOf(state).join(', ')
  byId('context').textContent = pairsOf(state.context)
  byId('cause').textContent = step ? describe(step) : 'none seen'
  const chart = (withRules ? RULE_CHARTS : CHARTS)[actor === LOOP ? 'auto-continue' : 'node']
  const svg = drawChart(chart, { value: state.value, after: step && { event: step.event.type, from: step.from.value } })
  if (svg === drawn) return
  const frame = byId('chart')
  frame.classList.toggle('fitted', !withRules)
  frame.innerHTML = drawn = svg
  const entered = step && onlyIn(step.to, step.from)[0]
  const lit = [...frame.querySelectorAll<SVGElement>('.sc-atomic[data-active]')]
  const shown = lit.find(({ dataset }) => dataset.state === entered) ?? lit[0]
  shown?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
