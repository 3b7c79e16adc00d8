/** Small pieces that several views share. */

import { useEffect, useId, useRef, useState, type ReactNode } from 'react'
import { patternsOf } from '../panel/words.ts'
import { Icon, type IconName } from './icons.tsx'
import { usePage } from './model/page.ts'
import type { Commander } from './use-command.ts'

interface IconButtonProps {
  readonly icon: IconName
  readonly label: string
  /** The button stays focusable, so that the keyboard keeps its place when a click makes it idle. */
  readonly idle?: boolean
  readonly onClick: () => void
}

export const IconButton = ({ icon, label, idle = false, onClick }: IconButtonProps): ReactNode => (
  <button
    type="button"
    className="tt-icon-button"
    title={label}
    aria-label={label}
    aria-disabled={idle}
    onClick={idle ? undefined : onClick}
  >
    <Icon name={icon} />
  </button>
)

export function Refusal({ of: { refusal, dismiss } }: { of: Commander }): ReactNode {
  const { t } = usePage()
  if (refusal === undefined) return null
  return (
    <div className="tt-refusal">
      <p role="alert">{refusal}</p>
      <IconButton icon="close" label={t('action.dismiss')} onClick={dismiss} />
    </div>
  )
}

/** Says why the host's answer is missing or old, while it is. */
export function Unanswered({ cause }: { cause: string | undefined }): ReactNode {
  const { t } = usePage()
  return cause !== undefined && <p className="tt-unanswered">{t('command.unanswered', { cause })}</p>
}

/** A text in which the words of the filter stand out. */
export function Marked({ text, words }: { text: string; words: string }): ReactNode {
  if (!words) return text
  const sources = patternsOf(words).map(({ source }) => source)
  return text
    .split(new RegExp(`(${sources.join('|')})`, 'iu'))
    .map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))
}

/** Something under a small heading; nothing when there is nothing to show. */
export function Field({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children) return null
  return (
    <dl className="tt-field">
      <dt>{name}</dt>
      <dd>{children}</dd>
    </dl>
  )
}

interface ModalProps {
  readonly title: string
  readonly wide?: boolean
  readonly onClose: () => void
  /** Gets the function that closes the dialog and gives the focus back. */
  readonly children: (close: () => void) => ReactNode
}

/**
 * The browser's own modal dialog, which holds the focus and closes on Escape. DSH 0.2 knows a dialog by its ARIA
 * attributes, and would otherwise take that Escape as the first of two that stop the model.
 */
export function Modal({ title, wide, onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog
      ref={dialog}
      role="dialog"
      aria-modal
      className="tt-modal"
      data-wide={wide}
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <h2 id={titleId}>{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  )
}

interface LineProps {
  readonly icon: IconName
  readonly title: string
  readonly summary: string
  readonly aside?: string
  readonly failed?: boolean
  /** Whether it is open until the person says otherwise. */
  readonly opens?: boolean
  /** Rendered only while the line is open. */
  readonly children: ReactNode
}

/** One line of the transcript that opens, like the host's own. */
export function TranscriptLine({ icon, title, summary, aside, failed, opens = false, children }: LineProps): ReactNode {
  const [open = opens, setOpen] = useState<boolean>()
  return (
    <div className="tt-line" data-failed={failed || undefined}>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={icon} />
        <Icon name="chevron" />
        <span className="tt-line-title">{title}</span>
        {summary && <span className="tt-line-part tt-clip">{summary}</span>}
        {aside && <span className="tt-line-part tt-line-aside">{aside}</span>}
      </button>
      {open && (
        <div className="tt-line-body" tabIndex={0}>
          {children}
        </div>
      )}
    </div>
  )
}
