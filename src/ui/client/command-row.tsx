/** The transcript's row for a `/task-tree` command. DSH's own opens only for a reply of several lines. */

import type { ReactNode } from 'react'
import { COMMAND } from '../../protocol/contract.ts'
import { firstLine } from '../../protocol/strings.ts'
import { usePage, type ShownCommand } from './model/page.ts'
import { Field, TranscriptLine } from './parts.tsx'

const MAX_SUMMARY = 200

/** The inspector's address. A reply can quote a plan, so no other becomes a link. */
const ADDRESS = /(http:\/\/127\.0\.0\.1:\d+\/[\w#/-]*)/

export const ReplyText = ({ text }: { text: string }): ReactNode =>
  text.split(ADDRESS).map((part, index) =>
    index % 2 ? (
      <a key={index} className="tt-link" href={part} target="_blank" rel="noreferrer">
        {part}
      </a>
    ) : (
      part
    ),
  )

export function CommandRow({ command: { line, reply } }: { command: ShownCommand }): ReactNode {
  const { t } = usePage()
  return (
    <TranscriptLine
      icon="command"
      title={COMMAND}
      summary={reply ? firstLine(reply.text, MAX_SUMMARY) : t('tool.running')}
      failed={reply?.ok === false}
      opens={line === 'inspect'}
    >
      <Field name={`/${COMMAND} ${firstLine(line, MAX_SUMMARY)}`}>{reply && <ReplyText text={reply.text} />}</Field>
    </TranscriptLine>
  )
}
