/** How notes, and changes to them, are put into words. */

import { LIMITS } from '../protocol/contract.ts'
import type { Note, Notebook, NoteChange } from '../protocol/notebook.ts'
import { count, lines, list, rowsThatFit } from '../protocol/strings.ts'
import { echo } from './refusals.ts'

/** What a reply keeps free for the lines after the notes. */
const RESERVE = 200

/** What each line that states a note begins with. */
export const noteOpening = (id: string): string => `Note ${id}: "`

export const noteLine = ({ id, text, by }: Note): string =>
  `${noteOpening(id)}${text}"${by === 'person' ? ' (by the person)' : ''}`

export const removedNoteLine = (id: string): string => `Note ${id} was removed, and no longer holds.`

export const noteLines = ({ notes }: Notebook): string => lines(...notes.map(noteLine))

/** A status for the model, and the notes that fit the reply after it. The others are in its context too. */
export function withNotes(status: string, { notes }: Notebook): string {
  const rows = rowsThatFit(notes.map(noteLine), LIMITS.reply - status.length - RESERVE)
  const more = notes.length - rows.length
  return lines(status, ...rows, more > 0 && `Not repeated here: ${count(more, 'note')}.`)
}

export function unknownNote(id: string, { notes }: Notebook): string {
  const ids = notes.map((note) => note.id)
  return `There is no note ${echo(id)}. ${ids.length > 0 ? `Notes: ${list(ids, LIMITS.notes)}.` : 'There are no notes.'}`
}

/** The reply to an accepted change. It leaves out the text, which the call has. */
export function notedReply({ id, text }: NoteChange, after: Notebook): string {
  if (!id) return `Noted as ${after.notes.find((note) => note.text === text)?.id}.`
  return after.notes.some((note) => note.id === id) ? `Replaced note ${id}.` : `Removed note ${id}.`
}
