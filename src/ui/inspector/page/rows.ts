/** How an actor, an event and a snapshot read. */

import { positionsOf, runStatusOf, type StoredState } from '../../../../machines/index.ts'
import { activeStates } from '../../chart/index.ts'
import type { TransitionReport } from '../protocol.ts'
import { element, span } from './dom.ts'
import type { SessionView } from './picture.ts'

/** The innermost states that a machine is in. */
export function leavesOf({ value }: StoredState): string[] {
  const states = activeStates(value)
  return states.filter((state, index) => !states[index + 1]?.startsWith(`${state}.`))
}

const lastKey = (state: string): string => state.slice(state.lastIndexOf('.') + 1)

export const onlyIn = (state: StoredState, other: StoredState): string[] =>
  leavesOf(state).filter((leaf) => !leavesOf(other).includes(leaf))

export const hasMoved = ({ from, to }: TransitionReport): boolean => onlyIn(to, from).length > 0

/** Plain values, as `name: value` pairs. */
export const pairsOf = (facts: object): string =>
  Object.entries(facts)
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join(', ')

export function actorRow(view: SessionView, actor: string): HTMLElement {
  const node = view.nodes.get(actor)
  const { busy, stopReason } = runStatusOf(view.run)
  const word = node ? leavesOf(node.state).map(lastKey).join() : (stopReason ?? (busy ? 'running' : 'idle'))
  const phase = node?.phase ?? (stopReason ? 'checkpoint' : busy ? 'current' : 'pending')
  const style = `--depth:${Math.max(0, positionsOf(actor).length - 1)}`
  const attributes = { class: 'actor', 'data-actor': actor, 'data-phase': phase, style }
  return element('div', attributes, span('dot', ''), span('id', actor), span('word', word))
}

export function transitionRow(transition: TransitionReport): HTMLElement {
  const { at, actor, event, from, to, actions } = transition
  const move = [onlyIn(from, to), onlyIn(to, from)].map((leaves) => leaves.map(lastKey).join(', ')).join(' → ')
  const time = new Date(at).toLocaleTimeString(undefined, { hourCycle: 'h23' })
  const outcome = hasMoved(transition) ? span('move', move) : span('still', actions.join(', ') || 'no change of state')
  const parts = [span('event', event.type), span('time', time), outcome, span('id', actor)]
  return element('div', { class: 'transition' }, ...parts)
}
