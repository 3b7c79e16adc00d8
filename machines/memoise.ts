/** Runs a machine as a pure, memoised function of plain JSON states. */

import { transition, type AnyStateMachine, type EventFromLogic, type SnapshotFrom, type StateValue } from 'xstate'

/** What is stored of a snapshot. */
export interface StoredState {
  readonly value: StateValue
  readonly context: object
}

/** One named action that a transition asks its caller to carry out. */
export interface Effect {
  readonly type: string
  readonly params?: unknown
}

/** The effects that a machine's table of named actions describes. */
export type EffectOf<Actions extends Record<string, (args: never, params: never) => void>> = {
  [Name in keyof Actions]: { readonly type: Name; readonly params: Parameters<Actions[Name]>[1] }
}[keyof Actions]

/** The outcome of one event. `state` is the very object that went in when nothing changed. */
export interface Reaction<State, E extends Effect> {
  readonly state: State
  readonly effects: readonly E[]
}

/** Is told of each event that a machine is sent, with the state that it arrived in. */
export type Observer = (actor: string, from: StoredState, event: { readonly type: string }) => void

export interface Memoised<Machine extends AnyStateMachine, State, E extends Effect> {
  /** XState's `transition`. */
  transition(this: void, state: State, event: EventFromLogic<Machine>): Reaction<State, E>
  /** The snapshot for a stored state, for `hasTag` and `matches`. Throws on a state that the machine lacks. */
  snapshot(this: void, state: State): SnapshotFrom<Machine>
}

/** Leads by an event's fields and their values to what is known of that event. */
interface Branch<Value> {
  readonly next: Map<unknown, Branch<Value>>
  value: Value | undefined
}

const newBranch = <Value>(): Branch<Value> => ({ next: new Map(), value: undefined })

function follow<Value>({ next }: Branch<Value>, key: unknown): Branch<Value> {
  let branch = next.get(key)
  if (!branch) next.set(key, (branch = newBranch()))
  return branch
}

/**
 * Replay sends a machine the same few events many thousands of times, so each pair of state and event is
 * computed once. The table is bounded, because states hold no text, and events only flags, counts and names.
 */
export function memoise<Machine extends AnyStateMachine, State extends StoredState, E extends Effect>(
  machine: Machine,
): Memoised<Machine, State, E> {
  interface Row {
    readonly state: State
    readonly snapshot: SnapshotFrom<Machine>
    readonly reactions: Branch<Reaction<State, E>>
  }
  const byValue = new Map<string, Row>()
  const byIdentity = new WeakMap<State, Row>()

  function rowOf(state: State): Row {
    const known = byIdentity.get(state)
    if (known) return known
    const key = JSON.stringify(state)
    const row = byValue.get(key) ?? {
      state,
      snapshot: machine.resolveState(state) as SnapshotFrom<Machine>,
      reactions: newBranch<Reaction<State, E>>(),
    }
    byValue.set(key, row)
    byIdentity.set(state, row)
    return row
  }

  function compute(row: Row, event: EventFromLogic<Machine>): Reaction<State, E> {
    const [next, actions] = transition(machine, row.snapshot, event)
    const { value, context } = next as StoredState
    const effects = (actions as readonly Effect[]).map(({ type, params }) => ({ type, params }) as E)
    return { state: rowOf({ value, context } as State).state, effects }
  }

  return {
    snapshot: (state) => rowOf(state).snapshot,
    transition(state, event) {
      const row = rowOf(state)
      let branch = row.reactions
      for (const field in event) branch = follow(follow(branch, field), event[field])
      const reaction = (branch.value ??= compute(row, event))
      return reaction.state === row.state && state !== row.state ? { state, effects: reaction.effects } : reaction
    },
  }
}
