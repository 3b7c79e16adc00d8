/** Changes a session's notes, for the tool and the commands alike, and hands them to its subagents. */

import { isDeepStrictEqual } from 'node:util'
import type { Agent } from '../host/agent.ts'
import { parentOf } from '../host/background.ts'
import { logRecord } from '../host/record.ts'
import { isWritable } from '../host/session.ts'
import { Refused } from '../protocol/contract.ts'
import { previewNotes, type Notebook, type NoteChange } from '../protocol/notebook.ts'
import { RECORDS } from '../protocol/records.ts'
import { notedReply, unknownNote } from '../text/notebook.ts'
import type { Plugin } from './plugin.ts'

/** The reply to a change, whose logged success is the commit. Throws `Refused` for an unknown id, or past a limit. */
export function tryNote(notebook: Notebook, change: NoteChange): string {
  const { id, by } = change
  if (id && !notebook.notes.some((note) => note.id === id))
    throw new Refused(`${by === 'model' ? 'Refused (unknown-note). ' : ''}${unknownNote(id, notebook)}`)
  return notedReply(change, previewNotes(notebook, [change]))
}

/** Copies the parent's notes into a subagent's own log before its first request, so that replay needs no other session. */
export function inheritNotes({ ctx, sessions, faults }: Plugin, agent: Agent): void {
  faults.contain(agent.session, "copying the parent's notes", () => {
    const parent = parentOf(ctx, agent)
    if (!parent || !isWritable(agent.session)) return
    const { journal, noteSources } = sessions.stateOf(agent.session)
    if (noteSources.hasBegun) return
    const { notebook } = sessions.stateOf(parent.session).journal
    if (!isDeepStrictEqual(notebook, journal.notebook)) logRecord(agent, RECORDS.notes, JSON.stringify(notebook))
  })
}
