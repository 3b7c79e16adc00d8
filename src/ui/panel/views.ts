/** What the host half sends to the browser half. It imports only types, so that both can bundle it. */

import type { CheckOutcome, NodeState, Phase, LiveStatus } from '../../../machines/index.ts'
import type { Note } from '../../protocol/notebook.ts'
import type { Config, Mistake } from '../../config.ts'
import type { Point, Totals } from '../../state/meter.ts'

/** Ends a text of which the host holds more. */
export const CUT = '…'

/** The most changed files that are listed for one node's own work. */
export const MAX_FILES = 50

/** A node with its texts cut to one line. A field that would be empty is left out. */
export interface NodeView {
  readonly id: string
  readonly title: string
  readonly phase: Phase
  readonly state: NodeState['value']
  readonly detail?: string
  readonly check?: string
  readonly waitsFor?: string
  /** Why it was last reopened. */
  readonly reopenedFor?: string
  /** The result, or the reason for dropping. */
  readonly outcome?: string
  readonly checked?: Exclude<CheckOutcome, 'none'>
  readonly byPerson?: true
  /** The files changed while this node itself was current. */
  readonly files?: readonly string[]
  readonly children?: readonly NodeView[]
}

export interface OutlineView {
  /** The goal in hand is last, and only it can be open. Children are in the plan's order. */
  readonly goals: readonly NodeView[]
  /** Whole, and oldest first. */
  readonly notes: readonly Note[]
}

export interface RunView extends LiveStatus {
  readonly autoContinue: boolean
  readonly totals: Totals
  /** Request sizes, `stride` requests apart. */
  readonly series: readonly Point[]
  readonly stride: number
}

/**
 * The projections by key; each is `null` until the session has a plan, or for the outline a note.
 * They are two because a change pushes a
 * whole value: the outline grows with the plan and changes seldom, the run is bounded and changes all the time.
 */
export interface Views {
  readonly taskTreeOutline: OutlineView | null
  readonly taskTreeRun: RunView | null
}

/** Whether the plugin is enabled. */
export type Switch = 'on' | 'off'

/** Why an edit of the profile may do nothing. A `home` or `overlay` file overrules it. */
export type Problem =
  | (Mistake & { readonly file: string })
  | { readonly kind: 'home' | 'overlay' | 'unreadable'; readonly file: string }
  | { readonly kind: 'replaced' }

/** What the page's `<meta>` tag with the plugin's name holds. */
export interface Setup {
  readonly settings: Config
  /** The file that sets them, if any does. */
  readonly source?: string
  /** The file to edit. */
  readonly file?: string
  readonly problems: readonly Problem[]
}
