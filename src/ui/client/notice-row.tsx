/** The transcript's row for something that the plugin told the model. */

import type { ReactNode } from 'react'
import { usePage, type Notice } from './model/page.ts'
import { Field, TranscriptLine } from './parts.tsx'

export function NoticeRow({ notice: { caption, text } }: { notice: Notice }): ReactNode {
  const { t } = usePage()
  return (
    <TranscriptLine icon="tree" title={t('name')} summary={caption}>
      <Field name={t('notice.told')}>{text}</Field>
    </TranscriptLine>
  )
}
