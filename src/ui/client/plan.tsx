/** The whole tree with its filter, and beside it the selected node. */

import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { isWithin, parentOf } from '../../../machines/ids.ts'
import { LIMITS } from '../../protocol/contract.ts'
import type { NodeView } from '../panel/views.ts'
import type { Intent } from './confirm.tsx'
import { actionFor, type Action } from './model/moves.ts'
import { currentPath, isClosed, levelOf, nodeAt } from './model/nodes.ts'
import { NodePane } from './node-pane.tsx'
import { usePage } from './model/page.ts'
import { Refusal } from './parts.tsx'
import { progressRemark, Tree } from './tree.tsx'
import { useAnswer } from './use-answer.ts'
import { useDrag } from './use-drag.ts'
import { useFilter } from './use-filter.ts'
import { useSteering } from './use-steering.ts'

interface PlanProps {
  readonly goals: readonly NodeView[]
  readonly latest: NodeView
  readonly onIntent: (intent: Intent) => void
  /** The panes under the selected node's. */
  readonly children: ReactNode
}

export function Plan({ goals, latest, onIntent, children }: PlanProps): ReactNode {
  const { t, ask } = usePage()
  const [filter, setFilter] = useState('')
  const [chosen, choose] = useState('')
  /** Each new filter, and each "Go to current", gives a fresh tree that is open down to one node. */
  const [view, setView] = useState({ count: 0, shows: '' })
  const [plan, side] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)]

  const words = filter.trim()
  const { roots, excerpts } = useFilter(goals, words)
  const selected = nodeAt(goals, chosen) ?? currentPath(latest).at(-1) ?? latest
  const whole = useAnswer('node', selected.id).answer ?? undefined
  const { commander, act, place } = useSteering(onIntent)
  const rowProps = useDrag(selected.id, { order: whole?.order ?? [], place })
  useLayoutEffect(() => {
    side.current?.scrollTo(0, 0)
  }, [selected.id])

  const focusTree = (): void =>
    plan.current?.querySelector<HTMLElement>('[role="tree"]')?.focus({ preventScroll: true })
  const opens = (node: NodeView): boolean =>
    excerpts !== undefined || node.id === latest.id || !isClosed(node) || isWithin(parentOf(view.shows), node.id)
  // A filtered node lacks some children, so progress is counted on the whole one.
  const remark = (node: NodeView): string =>
    levelOf(node) === 'goal' && node.id !== latest.id
      ? t('level.earlier')
      : progressRemark(nodeAt(goals, node.id) ?? node)

  function show(text: string, id: string): void {
    setFilter(text)
    choose(id)
    setView({ count: view.count + 1, shows: id })
  }

  function onAct(action: Action): void {
    // A node that changes places may lose its turn, and must not lose the selection with it.
    if (action === 'up' || action === 'down') choose(selected.id)
    // The button may be gone after the move.
    focusTree()
    act(action, selected)
  }

  function onTreeKey(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey ? undefined : actionFor(event)
    if (!action) return
    event.preventDefault()
    onAct(action)
  }

  async function onFilterKey(event: KeyboardEvent): Promise<void> {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return
    event.preventDefault()
    // The rows may still be those for the words before.
    const [first] = await ask('search', words).catch(() => [])
    if (first) choose(first.id)
    if (first || !words) focusTree()
  }

  return (
    <>
      <div ref={plan} className="tt-tab-plan">
        <div className="tt-toolbar">
          <input
            type="search"
            className="tt-input"
            maxLength={LIMITS.query}
            placeholder={t('tree.filter')}
            aria-label={t('tree.filter')}
            value={filter}
            onChange={(event) => show(event.target.value, chosen)}
            onKeyDown={(event) => void onFilterKey(event)}
          />
          <button type="button" className="tt-button" onClick={() => show('', '')}>
            {t('action.current')}
          </button>
          <button
            type="button"
            className="tt-button"
            disabled={isClosed(latest)}
            onClick={() => onIntent({ kind: 'reset', id: latest.id, subject: latest.title })}
          >
            {t('action.reset')}
          </button>
        </div>
        <p role="status" className="tt-found">
          {excerpts && t(excerpts.size > 0 ? 'tree.found' : 'tree.none', { count: excerpts.size })}
        </p>
        <Refusal of={commander} />
        <Tree
          key={view.count}
          label={t('tree.plan')}
          selected={selected.id}
          onSelect={choose}
          onKey={onTreeKey}
          found={excerpts && { words, excerpts }}
          {...{ roots, opens, remark, rowProps }}
        />
      </div>
      <div ref={side} className="tt-tab-side">
        <NodePane node={selected} {...{ whole, words, onAct }} />
        {children}
      </div>
    </>
  )
}
