/** Turns what the page knows into @statelyai/inspect's events: each node and each loop is a named actor. */

import { createInspector, type StatelyInspectionEvent } from '@statelyai/inspect'
import { autoContinueMachine, lineageOf, nodeMachine, type StoredState } from '../../../../machines/index.ts'
import type { NodeReport } from '../protocol.ts'
import { isOnCurrentPath, LOOP, type SessionView } from './picture.ts'

/** Each actor carries its own copy of the chart. Past this many in a session, a node appears when it first matters. */
export const MAX_IDLE_ACTORS = 500

type Inspector = ReturnType<typeof createInspector>
type ActorRef = Exclude<Parameters<Inspector['actor']>[0], string>

/** The library names an actor after its machine and finds no root for it, so both are read from its session id. */
function label(event: StatelyInspectionEvent): StatelyInspectionEvent {
  const [session, actor = ''] = event.sessionId.split(':')
  const lineage = lineageOf(actor).map((id) => `${session}:${id}`)
  const rootId = lineage[0] ?? event.sessionId
  if (event.type !== '@xstate.actor') return { ...event, rootId }
  return { ...event, rootId, parentId: lineage.at(-2), name: `${actor} (session ${session})` }
}

interface Told {
  /** The latest state of each registered actor, as JSON. */
  readonly states: Map<string, string>
  seq: number
}

export class StatelyFeed {
  readonly #inspector: Inspector
  readonly #told = new WeakMap<SessionView, Told>()

  constructor(send: (event: StatelyInspectionEvent) => void) {
    this.#inspector = createInspector({ send }, { serialize: label, serializationDepthLimit: 32 })
  }

  /** Sends the session's transitions that are still unsent, and then the state of the loop and these nodes if it differs. */
  update(view: SessionView, nodes: Iterable<NodeReport>): void {
    const isFirst = !this.#told.has(view)
    const told = this.#told.get(view) ?? { states: new Map<string, string>(), seq: 0 }
    this.#told.set(view, told)
    const transitions = view.transitions.filter(({ seq }) => seq > told.seq)
    const firstStates = new Map(transitions.toReversed().map(({ actor, from }) => [actor, from]))
    const idOf = (actor: string): string => `${view.number}:${actor}`

    const register = (actor: string): void => {
      for (const id of lineageOf(actor).filter((each) => !told.states.has(each))) {
        const state = firstStates.get(id) ?? view.stateOf(id)
        const ref = { sessionId: idOf(id), logic: id === LOOP ? autoContinueMachine : nodeMachine }
        this.#inspector.actor(ref as unknown as ActorRef, { status: 'active', ...state })
        told.states.set(id, JSON.stringify(state))
      }
    }
    const snapshot = (actor: string, state: StoredState, event?: { type: string }): void => {
      this.#inspector.snapshot(idOf(actor), state, { event })
      told.states.set(actor, JSON.stringify(state))
    }

    const named = new Set([LOOP])
    register(LOOP)
    for (const node of nodes) {
      if (told.states.size < MAX_IDLE_ACTORS || isOnCurrentPath(node)) register(node.id)
      if (told.states.has(node.id)) named.add(node.id)
    }
    for (const { seq, actor, event, to } of transitions) {
      told.seq = seq
      // What happened before the window opened does not bring a node in.
      if (isFirst && !told.states.has(actor)) continue
      register(actor)
      named.add(actor)
      this.#inspector.event(idOf(actor), event)
      snapshot(actor, to, event)
    }
    for (const actor of named)
      if (told.states.get(actor) !== JSON.stringify(view.stateOf(actor))) snapshot(actor, view.stateOf(actor))
  }
}
