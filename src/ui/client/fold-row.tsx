/** The transcript's row for a fold or a trim: what left the model's context, and what stayed. */

import type { ReactNode } from 'react'
import type { Gone } from '../panel/views.ts'
import { compact, relativeTo } from './model/format.ts'
import { usePage, type Fold } from './model/page.ts'
import { Field, TranscriptLine, Unanswered } from './parts.tsx'
import { useAnswer, useNames } from './use-answer.ts'

function GoneItem({ tool, subject, ending, text }: Gone): ReactNode {
  const { t, folder } = usePage()
  return (
    <li>
      {tool ? <code>{`${tool} ${relativeTo(folder(), subject)}`}</code> : subject && `${t('fold.summary')} ${subject}`}
      {ending && <span className="tt-ending">{t(ending === 'refused' ? 'tool.refused' : 'fold.failed')}</span>}
      {text && <p>{text}</p>}
    </li>
  )
}

function Exchange({ fold: { seq, hidden, text } }: { fold: Fold }): ReactNode {
  const { t } = usePage()
  const { answer = [], failure } = useAnswer('fold', String(seq))
  return (
    <>
      <Field name={t(hidden === 1 ? 'fold.left.one' : 'fold.left', { count: hidden })}>
        <ul className="tt-gone">
          {answer.map((gone, index) => (
            <GoneItem key={index} {...gone} />
          ))}
        </ul>
        <Unanswered cause={failure} />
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
