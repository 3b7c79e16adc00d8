/**
 * Visits every state of a model breadth-first, and sends every event in each. `@xstate/graph` searches the single
 * machines (paths.ts). It is not used here, since it keeps every edge and checks none until its search has ended.
 */

export interface Model<State, Event> {
  initial: State
  /** Every event to try in a state. This is what bounds the search. */
  eventsIn(state: State): readonly Event[]
  /** The next state, or the same object if nothing changed. Throws when a rule is broken on the way. */
  next(state: State, event: Event): State
  /** Throws when a rule is broken in a state. */
  inspect?(state: State): void
  /** States with the same key are explored once. */
  keyOf(state: State): string
  show(event: Event): string
  /** More states than this means that a broken guard has made the graph endless. */
  limit: number
}

export interface Edge<State, Event> {
  from: Vertex<State, Event>
  event: Event
  to: Vertex<State, Event>
}

export interface Vertex<State, Event> {
  key: string
  state: State
  /** The last edge of the shortest path to here. */
  via?: Edge<State, Event>
}

/** The events of the shortest path to a state. */
export const eventsTo = <Event>({ via }: Vertex<unknown, Event>): Event[] =>
  via ? [...eventsTo(via.from), via.event] : []

/** An error that lists the calls which led to `cause`. */
export function failure(cause, calls: string[], heading = 'The shortest sequence that shows it'): Error {
  const list = calls.map((call, index) => `  ${index + 1}. ${call}`)
  return new Error([cause.message, '', `${heading}:`, ...list].join('\n'), { cause })
}

/** Each edge is checked as it is found, so the first failure has the shortest sequence, and is given to `onEdge`. */
export function explore<State, Event>(model: Model<State, Event>, onEdge?: (edge: Edge<State, Event>) => void) {
  const start: Vertex<State, Event> = { key: model.keyOf(model.initial), state: model.initial }
  const vertices = new Map([[start.key, start]])
  let transitions = 0
  let last = start

  // A Map also visits what is added while it is being iterated, which makes it the queue.
  for (const from of vertices.values()) {
    let tried: Event[] = []
    last = from
    try {
      model.inspect?.(from.state)
      for (const event of model.eventsIn(from.state)) {
        tried = [event]
        transitions += 1
        const state = model.next(from.state, event)
        const key = state === from.state ? from.key : model.keyOf(state)
        let to = vertices.get(key)
        if (!to) {
          vertices.set(key, (to = { key, state }))
          to.via = { from, event, to }
        }
        onEdge?.({ from, event, to })
      }
      if (vertices.size > model.limit) throw new Error(`The graph has more than ${model.limit} states.`)
    } catch (error) {
      throw failure(
        error,
        [...eventsTo(from), ...tried].map((event) => model.show(event)),
      )
    }
  }
  return { states: vertices.size, transitions, longest: eventsTo(last).length }
}
