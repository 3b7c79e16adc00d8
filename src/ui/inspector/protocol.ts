/** What the viewer streams to its page. It holds ids, states and machine events, and no one's words. */

import type { Phase, RunState, StoredState } from '../../../machines/index.ts'

/** How many of a session's latest machine events are kept, by the viewer and by its page. */
export const KEPT_TRANSITIONS = 1000

/** One event that an actor took. */
export interface TransitionReport {
  /** Counts up within a session. */
  readonly seq: number
  /** In milliseconds since the epoch. */
  readonly at: number
  /** A node's id, or `auto-continue`. */
  readonly actor: string
  readonly event: { readonly type: string }
  readonly from: StoredState
  readonly to: StoredState
  readonly actions: readonly string[]
  /** For a refusal by the gate, the node that was at its checkpoint. */
  readonly gated?: string
}

export interface NodeReport {
  readonly id: string
  readonly phase: Phase
  readonly state: StoredState
  /** Its position among its siblings. */
  readonly place: number
  /** Whether it has been closed before. */
  readonly reopened: boolean
}

/** Where a session stands, after its `transitions`. */
export interface SessionReport {
  /** Sessions are numbered from 1 as the viewer meets them. */
  readonly session: number
  readonly subagent: boolean
  readonly run: RunState
  /** Each parent before its children. */
  readonly nodes: readonly NodeReport[]
  readonly transitions: readonly TransitionReport[]
}

export type Message =
  /** Every loaded session in full. It comes first, and again when a page has fallen behind. */
  | { readonly type: 'picture'; readonly sessions: readonly SessionReport[] }
  /** The nodes that are new or have moved, and the new transitions. */
  | { readonly type: 'change'; readonly report: SessionReport }
  | { readonly type: 'unloaded'; readonly session: number }
  | { readonly type: 'closed' }
