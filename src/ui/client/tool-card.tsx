/** The transcript's card for one of the plugin's calls. */

import type { ReactNode } from 'react'
import { TOOLS } from '../../protocol/contract.ts'
import { firstLine } from '../../protocol/strings.ts'
import { saidIn, type Planned } from './model/calls.ts'
import { usePage, type ShownCall } from './model/page.ts'
import { Field, TranscriptLine } from './parts.tsx'
import { useNames } from './use-answer.ts'

const MAX_SUMMARY = 200

type Verb = keyof typeof TOOLS
const verbOf = (tool: string): Verb => (Object.keys(TOOLS) as Verb[]).find((verb) => TOOLS[verb] === tool) ?? 'status'

function Outline({ items }: { items: readonly Planned[] }): ReactNode {
  if (items.length === 0) return null
  return (
    <ul>
      {items.map(({ title, detail, check, children }, index) => (
        <li key={index}>
          {title}
          {detail && <p>{detail}</p>}
          {check && (
            <p>
              <code>{check}</code>
            </p>
          )}
          <Outline items={children} />
        </li>
      ))}
    </ul>
  )
}

export function ToolCard({ call }: { call: ShownCall }): ReactNode {
  const { t } = usePage()
  const { id, title, detail, check, waitsFor, outcome, note, sought, children } = saidIn(call)
  const { reply, input } = call
  const verb = verbOf(call.name)
  const name = useNames([id])
  const failed = reply?.ok === false
  const subject = [verb === 'update' && title ? `${id} ${title}` : title || name, sought, note]
    .filter(Boolean)
    .join(' · ')
  return (
    <TranscriptLine
      icon="tree"
      title={t(`tool.${verb}`)}
      summary={firstLine(failed ? reply.text : subject, MAX_SUMMARY)}
      aside={failed ? t('tool.refused') : reply ? '' : t('tool.running')}
      failed={failed}
    >
      {failed ? (
        // What was refused may not be readable, so it is shown as it was sent.
        <Field name={t('tool.arguments')}>{typeof input === 'string' && <code>{input}</code>}</Field>
      ) : (
        <>
          <Field name={t('node.detail')}>{detail}</Field>
          <Field name={t('tool.note')}>{note}</Field>
          <Field name={t('check')}>{check && <code>{check}</code>}</Field>
          <Field name={t('node.waitsFor')}>{waitsFor}</Field>
          <Field name={t('tree.plan')}>{children.length > 0 && <Outline items={children} />}</Field>
          <Field name={t(verb === 'done' ? 'node.result' : 'node.reason')}>{outcome}</Field>
        </>
      )}
      <Field name={t('tool.reply')}>{reply?.text}</Field>
    </TranscriptLine>
  )
}
