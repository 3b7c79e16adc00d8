/** Log events as the rest of the plugin sees them, the same on every host version. */

/** A message's content. It is the log's own frozen object, never a copy; read it through `content.ts`. */
export type Content = readonly { readonly type: string }[]

/** A message in the model's context. `seq` names it for as long as the session stays loaded, and no longer. */
export interface Placed {
  readonly seq: number
  /** Its size without images, and with them as the provider bills them. Each is the same in every format. */
  readonly tokens: number
  readonly cost: number
  readonly content: Content
}

export interface ToolCall {
  readonly id: string
  readonly name: string
  /** JSON text from the model, or a value from a Code Mode program. Read it with `argumentsOf`. */
  readonly input: unknown
}

/** What a call does to a file. A `read` or a `write` shows its content; an `edit` shows only a part. */
export interface FileUse {
  readonly path: string
  readonly does: 'read' | 'write' | 'edit'
  /** The lines that a read asks for. A write or an edit has all. */
  readonly lines: readonly [first: number, last: number]
}

/** What one of the plugin's own messages is. `quotes` are the numbers of the calls that it holds word for word. */
export type Label = { readonly quotes?: readonly number[] } &
  /** Holds the outcomes of `nodes`, but for those that are in a call `below` it. */
  (
    | { readonly kind: 'summary'; readonly nodes: readonly string[]; readonly below?: readonly string[] }
    /** Stands for work on `node`: a `stub` points to the summary, a `digest` lists trimmed calls. */
    | { readonly kind: 'stub' | 'digest'; readonly node: string }
    /** Tells the model of something. An `outline` shows the whole plan. */
    | { readonly kind: 'notice'; readonly topic: Topic }
    /** Asks the model to go on. */
    | { readonly kind: 'round'; readonly round: number; readonly cap: number }
  )

export const TOPICS = ['outline', 'skipped', 'stuck', 'approved', 'hidden', 'reminder'] as const
export type Topic = (typeof TOPICS)[number]

/** A fixed part of each request, and whether the plugin's tools are named in it. */
export interface Prefix {
  /** In characters, so that the parts add up to the same whether or not a format logs them together. */
  readonly length: number
  readonly withOwnTools: boolean
}

export type Entry =
  | { readonly type: 'turnStarted' | 'stepStarted' | 'stepEnded' | 'tokenLimitHit' | 'personTyped' | 'delegated' }
  | { readonly type: 'turnEnded'; readonly how: 'stopPressed' | 'turnFailed' | 'tokenLimitHit' | null }
  | { readonly type: 'retryScheduled' }
  /** The size of the model's context window. */
  | { readonly type: 'window'; readonly tokens: number | null }
  | { readonly type: 'folderChanged'; readonly folder: string }
  | { readonly type: 'planMode'; readonly active: boolean }
  /** The tool list of the requests that follow, and before format 3 their system prompt. */
  | ({ readonly type: 'header' } & Prefix)
  /**
   * From format 3 on, a whole system prompt. A later one is `added` after the history, and the earlier ones are still
   * sent. After any replace the host has `dropped` the added ones, and `rewritten` the first if the prompt differs.
   */
  | ({ readonly type: 'system'; readonly was: 'added' | 'dropped' | 'rewritten' } & Prefix)
  | {
      readonly type: 'response'
      readonly message: Placed
      readonly calls: readonly ToolCall[]
      readonly truncated: boolean
    }
  /** A call starts. `program` is the id of the `run_code` call that made it. Calls that ask for the same thing, other than a file, have the same `fetches`. */
  | {
      readonly type: 'call'
      readonly call: ToolCall
      readonly files: readonly FileUse[]
      readonly fetches: string | undefined
      readonly program?: string
    }
  /** A call ends. Only a call that the model made itself has a `message`. */
  | {
      readonly type: 'result'
      readonly id: string
      readonly failed: boolean
      readonly content: Content
      readonly program?: string
      readonly message?: Placed
    }
  | { readonly type: 'message'; readonly message: Placed; readonly from: 'person' | 'other' | Label }
  /** `message` takes the place of `hidden`. A `pruner` shortens one tool result; `other` is host compaction. */
  | {
      readonly type: 'replace'
      readonly message: Placed
      readonly hidden: readonly number[]
      readonly from: 'pruner' | 'other' | Label
    }
  | { readonly type: 'command'; readonly id: string; readonly input: string }
  /** What replay could not read again. The id is the running call's or command's, or one of `RECORDS`. */
  | { readonly type: 'record'; readonly id: string; readonly text: string }
  | { readonly type: 'commandDone'; readonly id: string; readonly ok: boolean; readonly text: string }

export type EntryOf<Type extends Entry['type']> = Entry & { readonly type: Type }
