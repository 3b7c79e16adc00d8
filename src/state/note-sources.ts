/** Where the log holds each note's words, so that a note is stated again only once they have left the context. */

import type { Notebook } from '../protocol/notebook.ts'
import type { Source } from './commitments.ts'
import type { Call } from './units.ts'

/** The latest change to a note, and the calls that wrote it before. */
export interface NoteSource extends Source {
  readonly earlier: readonly Call[]
}

/** How many removed notes, and earlier wordings of a note, are remembered. */
const MAX_PAST = 20

export class NoteSources {
  /** By note id. */
  readonly standing = new Map<string, NoteSource>()
  readonly removed = new Map<string, NoteSource>()
  /** Whether the session has had a response of its own. Until then a subagent takes its parent's notes. */
  hasBegun = false

  /** What a subagent inherits is its parent's, and can leave the context unnoticed. */
  disown(): void {
    this.hasBegun = false
    this.standing.clear()
  }

  /** Takes a change of the notes from `before` to `after`. */
  take(before: Notebook, after: Notebook, source: Source): void {
    for (const note of after.notes) {
      if (before.notes.includes(note)) continue
      this.standing.set(note.id, this.#changed(note.id, source))
      this.removed.delete(note.id)
    }
    for (const { id } of before.notes) {
      if (after.notes.some((note) => note.id === id)) continue
      this.removed.set(id, this.#changed(id, source))
      this.standing.delete(id)
    }
    for (const id of [...this.removed.keys()].slice(0, -MAX_PAST)) this.removed.delete(id)
  }

  #changed(id: string, source: Source): NoteSource {
    const { call, earlier = [] } = this.standing.get(id) ?? {}
    return { ...source, earlier: earlier.concat(call ?? []).slice(-MAX_PAST) }
  }
}
