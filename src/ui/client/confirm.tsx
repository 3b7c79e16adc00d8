/** Asks before a move that cannot be undone. The host judges the move; after a refusal the typed text is still there. */

import { useState, type FormEvent, type ReactNode } from 'react'
import type { NodeView } from '../panel/views.ts'
import { usePage } from './page.ts'
import { Modal, Refusal } from './parts.tsx'
import { useCommand } from './use-command.ts'

/** It names its node, so the plan moving on while the person types does not change what they confirm. */
export interface Intent {
  readonly verb: 'done' | 'drop' | 'reset'
  readonly node: NodeView
}

interface ConfirmProps extends Intent {
  readonly onAccepted: () => void
  readonly onClose: () => void
}

export function Confirm({ verb, node, onAccepted, onClose }: ConfirmProps): ReactNode {
  const { t } = usePage()
  const [text, setText] = useState('')
  const commander = useCommand()

  function submit(event: FormEvent, close: () => void): void {
    event.preventDefault()
    commander.run(verb === 'reset' ? verb : `${verb} ${node.id} ${text}`, () => {
      close()
      onAccepted()
    })
  }

  return (
    <Modal title={t(`confirm.${verb}`, { id: node.id })} onClose={onClose}>
      {(close) => (
        <form onSubmit={(event) => submit(event, close)}>
          <p className="tt-modal-subject">{node.title}</p>
          <p>{t(`confirm.${verb}.about`)}</p>
          {verb !== 'reset' && (
            <textarea
              className="tt-input"
              rows={4}
              required={verb === 'done'}
              placeholder={t(`confirm.${verb}.field`)}
              aria-label={t(`confirm.${verb}.field`)}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          )}
          <Refusal of={commander} />
          <footer>
            <button type="button" className="tt-button" onClick={close}>
              {t('action.cancel')}
            </button>
            <button type="submit" className="tt-button" data-primary="" aria-disabled={commander.pending}>
              {t(`action.${verb}`)}
            </button>
          </footer>
        </form>
      )}
    </Modal>
  )
}
