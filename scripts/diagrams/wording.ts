/** Reads from a machine what its chart says: the lines inside each state, and the labels of its arrows. */

import type { AnyStateNode, AnyTransitionDefinition } from 'xstate'
import type { Span, Tone } from '../../src/ui/chart/chart.ts'

export type Line = readonly Span[]

/** An `outline` has states, events and guards. `rules` adds descriptions, actions and refusals. */
export type Detail = 'outline' | 'rules'

/** All transitions from one state to another. */
export interface Link {
  readonly source: AnyStateNode
  readonly target: AnyStateNode
  readonly events: readonly string[]
  readonly lines: readonly Line[]
}

/** A guard or an action, as a chart names it. */
type Named = string | { type: string; params?: { reason?: string } }

const nameOf = (named: Named): string => (typeof named === 'string' ? named : named.type)

const actionsText = (actions: readonly unknown[]): string => (actions as Named[]).map(nameOf).join(', ')

function refusalOf({ actions }: AnyTransitionDefinition): string | undefined {
  const [action] = actions as readonly Named[]
  return typeof action === 'object' && action.type === 'refuse' ? action.params?.reason : undefined
}

/** What follows the event's name. A refusal's reason stands for its guard. */
function outcomeOf(transition: AnyTransitionDefinition, detail: Detail): Span[] {
  const refusal = refusalOf(transition)
  if (refusal) return [['refusal', `× ${refusal}`]]
  const isFallback = detail === 'rules' && transition.source.transitions.get(transition.eventType)?.[0] !== transition
  const guard = transition.guard ? nameOf(transition.guard as Named) : isFallback && 'else'
  const spans: Span[] = guard ? [['guard', `[${guard}]`]] : []
  if (detail === 'rules' && transition.actions.length > 0)
    return [...spans, ['action', `/ ${actionsText(transition.actions)}`]]
  return spans
}

/** Breaks spans into lines of at most `columns` characters: between spans if that will do, and else between words. */
function wrap(spans: readonly Span[], columns: number, indent = '  '): Line[] {
  const lines: [Tone, string][][] = []
  let used = Infinity
  for (const [tone, text] of spans) {
    for (const word of indent.length + text.length <= columns ? [text] : text.split(/(?<=\S) /)) {
      const fits = used + 1 + word.length <= columns
      const piece = (fits ? ' ' : lines.length > 0 ? indent : '') + word
      if (!fits) lines.push([])
      used = (fits ? used : 0) + piece.length
      const last = lines.at(-1)?.at(-1)
      if (last?.[0] === tone) last[1] += piece
      else lines.at(-1)?.push([tone, piece])
    }
  }
  return lines
}

export const childrenOf = (state: AnyStateNode): AnyStateNode[] => Object.values(state.states)
export const statesFrom = (state: AnyStateNode): AnyStateNode[] => [state, ...childrenOf(state).flatMap(statesFrom)]

const transitionsOf = (state: AnyStateNode): AnyTransitionDefinition[] => [...state.transitions.values()].flat()

/** Events with the same outcome share a line, and an event with several outcomes is named once. */
function linesOf(
  transitions: readonly AnyTransitionDefinition[],
  detail: Detail,
  columns: number,
  indent?: string,
): Line[] {
  const outcomes = transitions.map((each) => ({ event: each.eventType, spans: outcomeOf(each, detail) }))
  let previous = ''
  return [...Map.groupBy(outcomes, ({ spans }) => JSON.stringify(spans)).values()].flatMap((group) => {
    const events = group.map(({ event }) => (event === '*' ? 'any other' : event)).join(', ')
    const shown = events === previous ? ' '.repeat(events.length) : events
    previous = events
    return wrap([['event', shown], ...(group[0]?.spans ?? [])], columns, indent)
  })
}

/** A state's name and description, its entry and exit actions, and the events that it handles without moving. */
export function headingOf(state: AnyStateNode, detail: Detail, columns: number): Line[] {
  const name: Line = [['name', state.key]]
  if (detail === 'outline') return [name]
  const hooks = (['entry', 'exit'] as const).filter((hook) => state[hook].length > 0)
  const inPlace = transitionsOf(state).filter(({ target }) => !target)
  return [
    name,
    ...(state.description ? wrap([['note', state.description]], columns * 1.15, '') : []),
    ...hooks.flatMap((hook) => wrap([['action', `${hook} / ${actionsText(state[hook])}`]], columns)),
    ...linesOf(inPlace, detail, columns),
  ]
}

/** Whether a state handles an event whatever its guards say, so that its ancestors never get it. */
const takesAll = (state: AnyStateNode, event: string): boolean =>
  state.transitions.get(event)?.some(({ guard }) => !guard) ?? false

/** The arrows that leave a state. */
export function linksOf(source: AnyStateNode, detail: Detail, columns: number): Link[] {
  const targets = new Set(transitionsOf(source).flatMap(({ target }) => target ?? []))
  return [...targets].map((target) => {
    const transitions = transitionsOf(source).filter((transition) => transition.target?.includes(target))
    const events = [...new Set(transitions.map(({ eventType }) => eventType))]
    const overriding = statesFrom(source).filter(
      (state) => state !== source && state !== target && events.some((event) => takesAll(state, event)),
    )
    const exceptions = overriding.map(({ key }): Line => [['note', `except in ${key}`]])
    return { source, target, events, lines: [...linesOf(transitions, detail, columns, ''), ...exceptions] }
  })
}
