/** The session's notes, which the person can add, edit and remove. */

import type { ReactNode } from 'react'
import type { OutlineView } from '../panel/views.ts'
import type { Intent } from './confirm.tsx'
import { usePage } from './model/page.ts'
import { IconButton } from './parts.tsx'

export function Notes({
  notes,
  onIntent,
}: Pick<OutlineView, 'notes'> & { onIntent: (intent: Intent) => void }): ReactNode {
  const { t } = usePage()
  return (
    <section className="tt-pane tt-notes" aria-label={t('notes')}>
      <header>
        <h3>{t('notes')}</h3>
        <IconButton
          icon="add"
          label={t('action.note')}
          onClick={() => onIntent({ kind: 'note', id: '', subject: '' })}
        />
      </header>
      {notes.length === 0 ? (
        <p>{t('notes.none')}</p>
      ) : (
        <ul>
          {notes.map(({ id, text: subject }) => (
            <li key={id}>
              <span className="tt-id">{id}</span>
              <p>{subject}</p>
              <IconButton
                icon="edit"
                label={t('notes.edit', { id })}
                onClick={() => onIntent({ kind: 'amend', id, subject })}
              />
              <IconButton
                icon="close"
                label={t('notes.remove', { id })}
                onClick={() => onIntent({ kind: 'forget', id, subject })}
              />
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
