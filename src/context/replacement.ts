/** One planned change to the model's context. */

import { textContent, tokensOfContent } from '../host/content.ts'
import type { Note } from '../host/note.ts'
import type { Call } from '../state/units.ts'
import { tokensOf, unitsOf, type Block } from './blocks.ts'
import type { Needs } from './needs.ts'

export interface Replacement {
  readonly range: readonly Block[]
  readonly note: Note
  /** By how many tokens the context shrinks. Negative if it would grow. */
  readonly gain: number
}

export const replacing = (range: readonly Block[], note: Note): Replacement => ({
  range,
  note,
  gain: tokensOf(range) - tokensOfContent(textContent(note.text)),
})

/** The calls in a range that its replacement must quote. */
export const quotesIn = (range: readonly Block[], needs: Needs): Call[] =>
  unitsOf(range).flatMap(({ calls }) => calls.filter((call) => needs.has(call)))
