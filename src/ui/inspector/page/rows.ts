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

/** The states whose own key does not say what they are. A checkpoint is innermost only while the gate is off. */
const WORDS: Readonly<Record<string, string>> = {
  forReason: 'waiting',
  forChildren: 'children wait',
  byRequest: 'dropped',
  withParent: 'dropped along',
  checkpoint: 'checkpoint, gate off',
}

function wordFor(state: string): string {
  const key = state.slice(state.lastIndexOf('.') + 1)
  return WORDS[key] ?? key
}

export const onlyIn = (state: StoredState, other: StoredState): string[] =>
  leavesOf(state).filter((leaf) => !leavesOf(other).includes(leaf))

const hasMoved = ({ from, to }: TransitionReport): boolean => onlyIn(to, from).length > 0

/** Whether an event changed a state, or was a refusal by the gate. */
export const matters = (transition: TransitionReport): boolean => hasMoved(transition) || 'gated' in transition

export const timeOf = ({ at }: TransitionReport): string =>
  new Date(at).toLocaleTimeString(undefined, { hourCycle: 'h23' })

/** Plain values, as `name: value` pairs. */
export const pairsOf = (facts: object): string =>
  Object.entries(facts)
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join(', ')

export function actorRow(view: SessionView, actor: string): HTMLElement {
  const node = view.nodes.get(actor)
  const { busy, stopReason } = runStatusOf(view.run)
  const word = node ? leavesOf(node.state).map(wordFor).join() : (stopReason ?? (busy ? 'running' : 'idle'))
  const loop = stopReason ? 'checkpoint' : busy ? 'current' : 'pending'
  // A reopened node that has not had the turn yet has no phase of its own.
  const phase = word === 'reopened' ? 'pending' : (node?.phase ?? loop)
  const marks = node?.reopened && word !== 'reopened' ? [span('mark', 'reopened')] : []
  const style = `--depth:${Math.max(0, positionsOf(actor).length - 1)}`
  const attributes = { class: 'actor', 'data-actor': actor, 'data-phase': phase, style }
  return element('div', attributes, span('dot', ''), span('id', actor), ...marks, span('word', word))
}

/** An event after the one that is `shown` is drawn faint. */
export function transitionRow(transition: TransitionReport, shown?: TransitionReport): HTMLElement {
  const { seq, actor, event, from, to, actions, gated } = transition
  const move = [onlyIn(from, to), onlyIn(to, from)].map((leaves) => leaves.map(wordFor).join(', ')).join(' → ')
  const outcome = hasMoved(transition) ? span('move', move) : span('still', actions.join(', ') || 'no change of state')
  const refusal = gated && [span('refusal', 'a work tool was refused at'), span('id', gated)]
  const head = [span('event', event.type), span('time', timeOf(transition))]
  const name = shown && seq > shown.seq ? 'transition later' : 'transition'
  return element('div', { class: name }, ...head, ...(refusal || [outcome, span('id', actor)]))
}
