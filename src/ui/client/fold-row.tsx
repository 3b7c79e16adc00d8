/** The transcript's row for a fold or a trim: what left the model's context, and what stayed. */

import type { ReactNode } from 'react'
import { subjectOf } from '../../host/work-tools.ts'
import { firstLine } from '../../protocol/strings.ts'
import { compact, relativeTo } from './model/format.ts'
import { usePage, type Fold } from './page.ts'
import { Field, TranscriptLine } from './parts.tsx'
import { useNames } from './use-names.ts'

const MAX_SUBJECT = 120

function Exchange({ fold: { hidden, text } }: { fold: Fold }): ReactNode {
  const { t, calls, folder } = usePage()
  const seqs = new Set(hidden)
  const gone = calls()
    .filter(({ reply }) => reply && seqs.has(reply.seq))
    .toSorted((a, b) => (a.reply?.seq ?? 0) - (b.reply?.seq ?? 0))
    .map((call) => `${call.name} ${firstLine(relativeTo(folder(), subjectOf(call)), MAX_SUBJECT)}`)
  return (
    <>
      <Field name={t(hidden.length === 1 ? 'fold.left.one' : 'fold.left', { count: hidden.length })}>
        {gone.length > 0 && <code>{gone.join('\n')}</code>}
        <p>{t('fold.recall')}</p>
      </Field>
      <Field name={t('fold.stayed')}>{text}</Field>
    </>
  )
}

export function FoldRow({ fold }: { fold: Fold }): ReactNode {
  const { t } = usePage()
  const { kind, nodes, folded, kept } = fold
  const names = useNames(nodes)
  const aside = folded === undefined ? '' : t('fold.exchange', { folded: compact(folded), kept: compact(kept) })
  return (
    <TranscriptLine icon="fold" title={t(`fold.${kind}`)} summary={kind === 'digest' ? '' : names} aside={aside}>
      <Exchange fold={fold} />
    </TranscriptLine>
  )
}
