/** A statechart that has been laid out: every coordinate is final, in pixels from the top left. */

export type Point = readonly [x: number, y: number]

export interface Frame {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** What a piece of text is, which decides its font and colour. */
export type Tone = 'name' | 'note' | 'event' | 'guard' | 'action' | 'refusal'

export type Span = readonly [tone: Tone, text: string]

/** One line, placed by the left end of its baseline, or by the middle if it is `centred`. */
export interface Text {
  readonly at: Point
  readonly spans: readonly Span[]
  readonly centred?: boolean
}

export interface Box extends Frame {
  /** The keys from the top down, joined by dots. The machine itself is the empty string. */
  readonly state: string
  /** A `region` is one of the parts of a parallel state. */
  readonly kind: 'machine' | 'region' | 'compound' | 'atomic'
  readonly texts: readonly Text[]
}

/** The transitions from one state to another, or, without events, the way into an initial state. */
export interface Arrow {
  readonly source: string
  readonly target: string
  readonly events: readonly string[]
  readonly points: readonly Point[]
  readonly label: Frame | null
  readonly texts: readonly Text[]
}

/** Where an arrow starts that no single state sends: `initial`, or `any` of the states in the box around it. */
export interface Origin extends Frame {
  readonly kind: 'initial' | 'any'
}

export interface Chart {
  readonly id: string
  readonly width: number
  readonly height: number
  /** Each box comes before those inside it. */
  readonly boxes: readonly Box[]
  readonly origins: readonly Origin[]
  readonly arrows: readonly Arrow[]
}
