/** Shows one actor: its statechart with the live states lit, its snapshot, and the event that brought it there. */

import type { StoredState } from '../../../../machines/index.ts'
import { CHARTS, drawChart, RULE_CHARTS } from '../../chart/index.ts'
import type { TransitionReport } from '../protocol.ts'
import { byId } from './dom.ts'
import { LOOP } from './picture.ts'
import { leavesOf, onlyIn, pairsOf } from './rows.ts'

let drawn = ''

function describe({ event: { type, ...facts }, actions, gated }: TransitionReport): string {
  const details = gated ? `at ${gated}` : pairsOf(facts)
  return [type, details && `(${details})`, actions.length > 0 && `/ ${actions.join(', ')}`].filter(Boolean).join(' ')
}

/** Scrolls the frame alone, and only if it must. On a narrow screen `scrollIntoView` would move the page too. */
function centre(frame: HTMLElement, part: Element): void {
  const [outer, inner] = [frame.getBoundingClientRect(), part.getBoundingClientRect()]
  const shift = (start: 'left' | 'top', end: 'right' | 'bottom'): number =>
    inner[start] >= outer[start] && inner[end] <= outer[end]
      ? 0
      : (inner[start] + inner[end] - outer[start] - outer[end]) / 2
  frame.scrollBy(shift('left', 'right'), shift('top', 'bottom'))
}

export function showActor(
  actor: string,
  state: StoredState,
  transition: TransitionReport | undefined,
  withRules: boolean,
): void {
  byId('actor').textContent = actor
  byId('value').textContent = leavesOf(state).join(', ')
  byId('context').textContent = pairsOf(state.context)
  byId('cause').textContent = transition ? describe(transition) : 'none seen'
  const chart = (withRules ? RULE_CHARTS : CHARTS)[actor === LOOP ? 'auto-continue' : 'node']
  const svg = drawChart(chart, {
    value: state.value,
    after: transition && { event: transition.event.type, from: transition.from.value },
  })
  if (svg === drawn) return
  const frame = byId('chart')
  frame.classList.toggle('fitted', !withRules)
  frame.innerHTML = drawn = svg
  const entered = transition && onlyIn(transition.to, transition.from)[0]
  const lit = [...frame.querySelectorAll<SVGElement>('[data-active]')]
  const shown = lit.find(({ dataset }) => dataset.state === (entered ?? leavesOf(state)[0]))
  if (shown) centre(frame, shown)
}
