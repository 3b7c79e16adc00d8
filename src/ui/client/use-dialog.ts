/** What a dialog is open for, if anything. */

import { useRef, useState } from 'react'

export interface Dialog<Subject> {
  /**
   * The browser reports a dialog's closing late, maybe after the next was asked for. Each opening has a `key` of its
   * own, so that the report cannot reach the next one.
   */
  readonly shown: { readonly key: number; readonly subject: Subject } | undefined
  readonly open: (subject: Subject) => void
  readonly close: () => void
}

export function useDialog<Subject = void>(): Dialog<Subject> {
  const [shown, show] = useState<Dialog<Subject>['shown']>()
  const openings = useRef(0)
  return { shown, open: (subject) => show({ key: ++openings.current, subject }), close: () => show(undefined) }
}
