/** A session's notes: the facts and decisions that all later work needs. A preview and its replay both come through here. */

import { z } from 'zod'
import { isVisible, type Author } from '../../machines/index.ts'
import type { CommandLine } from './command-line.ts'
import { LIMITS, Refused } from './contract.ts'
import { overLimit } from './limits.ts'

const note = z.object({ id: z.string(), text: z.string(), by: z.enum(['model', 'person']) })

/** `added` counts the notes that there have ever been, so that no id is used twice. */
export const notebookSchema = z.object({ notes: z.array(note).readonly(), added: z.number() })

/** Plain JSON. */
export type Notebook = Readonly<z.output<typeof notebookSchema>>
export type Note = Readonly<z.output<typeof note>>

/** Without an `id` it adds a note. With one it replaces that note, or removes it if the text is blank. */
export interface NoteChange {
  readonly id?: string | undefined
  readonly text: string
  readonly by: Author
}

/** The person's commands. Each has a verb of its own, so that a note which begins "n1" replaces nothing. */
export const NOTE_COMMANDS = {
  note: ({ rest }) => ({ text: rest, by: 'person' }),
  amend: ({ id, text }) => ({ id, text, by: 'person' }),
  forget: ({ id }) => ({ id, text: '', by: 'person' }),
} satisfies Record<string, (line: CommandLine) => NoteChange>

export const isNoteCommand = (verb: string): verb is keyof typeof NOTE_COMMANDS => Object.hasOwn(NOTE_COMMANDS, verb)

/** The notes that go along with a plan. They leave their ids behind, and are added to those of the session. */
export const carried = (notes: readonly Omit<Note, 'id'>[] = []): NoteChange[] =>
  notes.map(({ text, by }) => ({ text, by }))

export const emptyNotebook: Notebook = { notes: [], added: 0 }

/** The notebook after one change. It is the same object if the id is unknown, or if a new note says nothing new. */
export function withNote(notebook: Notebook, { id, text, by }: NoteChange): Notebook {
  const { notes, added } = notebook
  if (!id) {
    if (!isVisible(text) || notes.some((each) => each.text === text)) return notebook
    return { notes: [...notes, { id: `n${added + 1}`, text, by }], added: added + 1 }
  }
  const index = notes.findIndex((each) => each.id === id)
  if (index < 0) return notebook
  return { notes: isVisible(text) ? notes.with(index, { id, text, by }) : notes.toSpliced(index, 1), added }
}

const sizeOf = ({ notes }: Notebook): number => notes.reduce((sum, { text }) => sum + text.length, 0)

/** What these changes would do. Throws `Refused`, naming the limit, at the first that would pass one. */
export function previewNotes(before: Notebook, changes: readonly NoteChange[]): Notebook {
  return changes.reduce((notebook, change) => {
    const next = withNote(notebook, change)
    const limits = [
      ['A note', change.text.length, LIMITS.note, 'characters'],
      ['With that, the session', next.notes.length, LIMITS.notes, 'notes'],
      ['With that, the text of all notes', sizeOf(next), LIMITS.allNotes, 'characters'],
    ] as const
    for (const [what, size, max, unit] of limits) if (size > max) throw new Refused(overLimit(what, size, max, unit))
    return next
  }, before)
}
