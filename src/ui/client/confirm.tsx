/** Asks for the words of a move, or whether it is meant. What was typed is kept until the host accepts it. */

import { useState, type FormEvent, type KeyboardEvent, type ReactNode } from 'react'
import { usePage } from './model/page.ts'
import { Modal, Refusal } from './parts.tsx'
import { useCommand } from './use-command.ts'

type Bare = 'reset' | 'forget'
type Worded = 'add' | 'insert' | 'rename' | 'wait' | 'reopen' | 'done' | 'drop' | 'note' | 'amend'

/** It names its node or note, so the plan moving on while the person types does not change what they confirm. */
export interface Intent {
  readonly kind: Bare | Worded
  /** Both are empty for a new note. */
  readonly id: string
  readonly subject: string
}

interface Form {
  /** The command's verb, where that is not the kind. */
  readonly verb?: string
  readonly lines: number
  readonly optional?: true
  /** The field starts with the subject in it. */
  readonly edits?: true
}

const FORMS: Record<Worded, Form> = {
  add: { lines: 1 },
  insert: { lines: 1 },
  rename: { lines: 1, edits: true },
  wait: { lines: 1 },
  reopen: { lines: 3, verb: 'start' },
  done: { lines: 4 },
  drop: { lines: 3, optional: true },
  note: { lines: 3 },
  amend: { lines: 3, edits: true },
}

const isWorded = (kind: Intent['kind']): kind is Worded => kind in FORMS

/** Outlives the dialog, so that neither Escape nor a look at another tab loses words. */
const drafts = new Map<string, string>()

/** In a field of several lines, Enter alone starts the next. */
function submitOnModEnter(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit()
}

const toEnd = (box: HTMLInputElement | HTMLTextAreaElement | null): void =>
  box?.setSelectionRange(box.value.length, box.value.length)

interface ConfirmProps extends Intent {
  readonly onAccepted: () => void
  readonly onClose: () => void
}

export function Confirm({ kind, id, subject, onAccepted, onClose }: ConfirmProps): ReactNode {
  const { t, session } = usePage()
  const form = isWorded(kind) ? { ...FORMS[kind], label: t(`confirm.${kind}.field`) } : undefined
  const key = `${session} ${kind} ${id}`
  const [text, setText] = useState(drafts.get(key) ?? (form?.edits ? subject : ''))
  const commander = useCommand()
  const Box = form?.lines === 1 ? 'input' : 'textarea'

  async function submit(event: FormEvent, close: () => void): Promise<void> {
    event.preventDefault()
    if (!(await commander.run([form?.verb ?? kind, id, text].filter(Boolean).join(' ')))) return
    drafts.delete(key)
    close()
    onAccepted()
  }

  function write(words: string): void {
    drafts.set(key, words)
    setText(words)
  }

  return (
    <Modal title={t(`confirm.${kind}`, { id })} onClose={onClose}>
      {(close) => (
        <form onSubmit={(event) => void submit(event, close)} onKeyDown={submitOnModEnter}>
          {subject && !form?.edits && <p className="tt-modal-subject">{subject}</p>}
          <p>{t(`confirm.${kind}.about`)}</p>
          {form && (
            <Box
              className="tt-input"
              rows={form.lines}
              required={!form.optional}
              placeholder={form.label}
              aria-label={form.label}
              ref={toEnd}
              value={text}
              onChange={(event) => write(event.target.value)}
            />
          )}
          <Refusal of={commander} />
          <footer>
            <button type="button" className="tt-button" onClick={close}>
              {t('action.cancel')}
            </button>
            <button type="submit" className="tt-button" data-primary="" aria-disabled={commander.pending}>
              {t(`action.${kind}`)}
            </button>
          </footer>
        </form>
      )}
    </Modal>
  )
}
