/** The subcommands with which the person keeps notes. */

import { isVisible } from '../../../machines/index.ts'
import { NOTE_COMMANDS } from '../../protocol/notebook.ts'
import { TOLD } from '../../text/command.ts'
import { tryNote } from '../notes.ts'
import type { Subcommand } from './subcommand.ts'

const running =
  (verb: keyof typeof NOTE_COMMANDS): Subcommand['run'] =>
  ({ state, line }) =>
    `${tryNote(state.journal.notebook, NOTE_COMMANDS[verb](line))} ${TOLD}`

export const NOTES: Record<keyof typeof NOTE_COMMANDS, Subcommand> = {
  note: {
    usage: 'note <text>',
    about: 'keep a fact or decision in view for all later work',
    accepts: ({ rest }) => isVisible(rest),
    run: running('note'),
  },
  amend: {
    usage: 'amend <note id> <text>',
    about: "replace a note's text",
    accepts: ({ text }) => isVisible(text),
    run: running('amend'),
  },
  forget: {
    usage: 'forget <note id>',
    about: 'remove a note',
    accepts: ({ id, text }) => id !== '' && text === '',
    run: running('forget'),
  },
}
