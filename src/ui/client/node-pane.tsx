/** One node: what the person can do with it, what the plan says of it, and what came of it. */

import { Fragment, type ReactNode } from 'react'
import type { NodeView, WholeNode } from '../panel/views.ts'
import { Icon } from './icons.tsx'
import { relativeTo } from './model/format.ts'
import { ACTIONS, isOffered, KEYS, type Action } from './model/moves.ts'
import { levelOf } from './model/nodes.ts'
import { usePage } from './model/page.ts'
import { Field, Marked } from './parts.tsx'
import { Statechart } from './statechart.tsx'

interface NodeProps {
  readonly node: NodeView
  /** `undefined` until the host has answered. */
  readonly whole: WholeNode | undefined
  /** The filter's words. */
  readonly words: string
  readonly onAct: (action: Action) => void
}

function Moves({ node, whole, onAct }: Omit<NodeProps, 'words'>): ReactNode {
  const { t } = usePage()
  function labelOf(action: Action): string {
    if (action === 'add') return t(levelOf(node) === 'goal' ? 'action.add.goal' : 'action.add.task')
    return t(action === 'start' && whole?.moves.start?.needsWords ? 'action.reopen' : `action.${action}`)
  }
  return (
    <div role="group" className="tt-moves" aria-label={t('node.moves')}>
      {ACTIONS.filter((action) => whole && isOffered(whole, node.id, action)).map((action) => (
        <button
          key={action}
          type="button"
          className="tt-button"
          title={`${labelOf(action)} (${KEYS[action].replace('ArrowUp', '↑').replace('ArrowDown', '↓')})`}
          aria-label={labelOf(action)}
          onClick={() => onAct(action)}
        >
          {action === 'up' || action === 'down' ? <Icon name={action} /> : labelOf(action)}
        </button>
      ))}
    </div>
  )
}

function Texts({ node, whole, words }: { node: NodeView; whole: WholeNode; words: string }): ReactNode {
  const { t, folder } = usePage()
  const marked = (text: string): ReactNode => text && <Marked text={text} words={words} />
  const { detail, waitsFor, outcome, check, checked, history } = whole
  const files = [...new Set(whole.files.map((path) => relativeTo(folder(), path)))]
  return (
    <>
      <Field name={t('node.waitsFor')}>{marked(waitsFor)}</Field>
      <Field name={t(node.phase === 'dropped' ? 'node.reason' : 'node.result')}>{marked(outcome)}</Field>
      {history.toReversed().map(({ as, text, reopenedFor }, index) => (
        <Fragment key={index}>
          <Field name={t('node.reopenedFor')}>{marked(reopenedFor)}</Field>
          <Field name={t(`node.earlier.${as}`)}>{marked(text)}</Field>
        </Fragment>
      ))}
      <Field name={t('node.detail')}>{marked(detail)}</Field>
      <Field name={t(checked === 'none' ? 'check' : `check.${checked}`)}>{check && <code>{marked(check)}</code>}</Field>
      <Field name={t('node.files', { count: files.length })}>
        {(files.length > 0 || whole.mayLackFiles) && (
          <>
            {files.length > 0 && <code>{marked(files.join('\n'))}</code>}
            {whole.mayLackFiles && <div>{t('node.moreFiles')}</div>}
          </>
        )}
      </Field>
      <Statechart node={node} value={whole.state} />
    </>
  )
}

export function NodePane({ node, whole, words, onAct }: NodeProps): ReactNode {
  const { t } = usePage()
  const facts = [
    `${t(`level.${levelOf(node)}`)} ${node.id}`,
    t(`phase.${node.phase}`),
    node.reopened && t('node.reopened'),
    node.byPerson && t('node.byPerson'),
  ]
  return (
    <section className="tt-pane" aria-label={t('node.selected')} aria-busy={!whole}>
      <header>
        <Icon name={node.phase} />
        <span className="tt-clip">{facts.filter(Boolean).join(' · ')}</span>
      </header>
      <h3>
        <Marked text={node.title} words={words} />
      </h3>
      <Moves {...{ node, whole, onAct }} />
      {whole && <Texts {...{ node, whole, words }} />}
    </section>
  )
}
