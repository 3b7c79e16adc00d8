/** One node: what the plan says of it, what came of it, and what the person can do with it. */

import { useMemo, useState, type ReactNode } from 'react'
import { CUT, MAX_FILES, type NodeView } from '../panel/views.ts'
import type { Intent } from './confirm.tsx'
import { Icon } from './icons.tsx'
import { outcomeIn } from './model/calls.ts'
import { relativeTo } from './model/format.ts'
import { flatten, isClosed, levelOf } from './model/nodes.ts'
import { usePage } from './page.ts'
import { Field, Refusal } from './parts.tsx'
import { useCommand } from './use-command.ts'

const isCut = (text: string | undefined): boolean => text?.endsWith(CUT) ?? false

/** A whole result comes from the transcript. What that lacks costs a command, and so waits to be asked for. */
function Texts({ node }: { node: NodeView }): ReactNode {
  const { t, calls } = usePage()
  const commander = useCommand()
  const [record, setRecord] = useState<string>()
  const inTranscript = useMemo(
    () => (isCut(node.outcome) && !node.byPerson ? outcomeIn(calls(), node.id) : undefined),
    [node, calls],
  )
  const hasMore = [
    node.title,
    node.detail,
    node.check,
    node.waitsFor,
    node.reopenedFor,
    inTranscript ? '' : node.outcome,
  ].some(isCut)
  return (
    <>
      <Field name={t('node.detail')}>{node.detail}</Field>
      <Field name={t('node.waitsFor')}>{node.waitsFor}</Field>
      <Field name={t('node.reopenedFor')}>{node.reopenedFor}</Field>
      <Field name={t(node.phase === 'dropped' ? 'node.reason' : 'node.result')}>{inTranscript ?? node.outcome}</Field>
      <Field name={t(node.checked ? `check.${node.checked}` : 'check')}>
        {node.check && <code>{node.check}</code>}
      </Field>
      {hasMore && (
        <button
          type="button"
          className="tt-link"
          aria-expanded={record !== undefined}
          onClick={() => (record === undefined ? commander.run(`status ${node.id}`, setRecord) : setRecord(undefined))}
        >
          {t('action.more')}
        </button>
      )}
      <Refusal of={commander} />
      <Field name={t('node.record')}>{record}</Field>
    </>
  )
}

function Files({ node }: { node: NodeView }): ReactNode {
  const { t, folder } = usePage()
  const lists = flatten(node).map(({ files = [] }) => files)
  const base = folder()
  const paths = [...new Set(lists.flat().map((path) => relativeTo(base, path)))]
  if (paths.length === 0) return null
  return (
    <Field name={t('node.files')}>
      <code>{paths.join('\n')}</code>
      {lists.some(({ length }) => length >= MAX_FILES) && <p>{t('node.files.more', { max: MAX_FILES })}</p>}
    </Field>
  )
}

export function NodePane({ node, onIntent }: { node: NodeView; onIntent: (intent: Intent) => void }): ReactNode {
  const { t } = usePage()
  const facts = [`${t(`level.${levelOf(node)}`)} ${node.id}`, t(`phase.${node.phase}`)]
  return (
    <section className="tt-pane" aria-label={t('node.selected')}>
      <header>
        <Icon name={node.phase} />
        <span className="tt-clip">{[...facts, ...(node.byPerson ? [t('node.byPerson')] : [])].join(' · ')}</span>
        {!isClosed(node) &&
          (['done', 'drop'] as const).map((verb) => (
            <button key={verb} type="button" className="tt-button" onClick={() => onIntent({ verb, node })}>
              {t(`action.${verb}`)}
            </button>
          ))}
      </header>
      <h3>{node.title}</h3>
      <Texts key={`${node.id} ${node.phase}`} node={node} />
      <Files node={node} />
    </section>
  )
}
