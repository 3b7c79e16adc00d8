/** One planned change to the model's context. */

import { textContent, tokensOfContent } from '../host/content.ts'
import type { Note } from '../host/note.ts'
import { tokensOf, type Block } from './blocks.ts'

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
