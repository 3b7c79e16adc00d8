/** What the host half tells the browser half. It imports only types, so that both can bundle it. */

import type { CheckOutcome, NodeState, PastOutcome, Phase, LiveStatus } from '../../../machines/index.ts'
import type { Note } from '../../protocol/notebook.ts'
import type { Config, Mistake } from '../../config.ts'
import type { SteeringVerb } from '../../protocol/steering-moves.ts'
import type { Totals } from '../../state/meter.ts'
import type { Column } from '../../state/series.ts'

/** The one value that is pushed. It is small whatever the plan's size, and tells the page when to ask again. */
export interface RunView extends LiveStatus {
  readonly autoContinue: boolean
  readonly totals: Totals
  readonly hasTrimmed: boolean
  /** Differs after each change to the tree or the notes. */
  readonly changedAt: number
}

export const RUN_KEY = 'taskTreeRun'

/** A node as its row shows it. A field that would be empty is left out. */
export interface NodeView {
  readonly id: string
  readonly title: string
  readonly phase: Phase
  /** How its result, the reason for dropping it, what it waits for or why it was reopened begins. */
  readonly gist?: string
  /** It is open, and was closed before. */
  readonly reopened?: true
  readonly byPerson?: true
  readonly children?: readonly NodeView[]
}

export interface OutlineView {
  /** The goal in hand is last, and only it can be open. Children are in the plan's order. */
  readonly goals: readonly NodeView[]
  readonly notes: readonly Note[]
}

/** What the machines would let the person do with a node now. */
export interface Offers {
  /** Each move that they accept, and whether they accept it only with words. */
  readonly moves: { readonly [Verb in SteeringVerb]?: { readonly needsWords: boolean } }
  /** The node and the siblings that it may go before, in the plan's order. */
  readonly order: readonly string[]
}

/** A node with nothing cut. */
export interface WholeNode extends Offers {
  readonly state: NodeState['value']
  readonly detail: string
  readonly check: string
  readonly checked: CheckOutcome
  readonly waitsFor: string
  /** The result, or the reason for dropping. */
  readonly outcome: string
  readonly history: readonly PastOutcome[]
  /** Its own and its descendants'. */
  readonly files: readonly string[]
  /** Whether something ran that may have changed other files too. */
  readonly mayLackFiles: boolean
}

/** A node that holds all the words sought, with the text around one that its id and title lack. */
export interface Hit {
  readonly id: string
  readonly excerpt: string
}

/** Something that a fold or trim took out of the context: a call, or words of the model or the plugin. */
export interface Gone {
  /** A tool's name, or none for words. */
  readonly tool?: string
  readonly subject: string
  readonly ending?: 'refused' | 'failed'
  /** The words, or the result that the call gave to a node. */
  readonly text?: string
}

/** What the page can ask of a session, each question with one text, and what it gets. */
export interface Answers {
  readonly outline: OutlineView
  /** About an id. */
  readonly node: WholeNode | null
  /** About some words. In the order of the page's rows. */
  readonly search: readonly Hit[]
  readonly series: readonly Column[]
  /** About the seq of a fold or trim. */
  readonly fold: readonly Gone[]
  /** The goal that `/task-tree continue` would take over. */
  readonly unfinished: NodeView | null
}

export type Question = keyof Answers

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
