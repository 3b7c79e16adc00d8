/** The tab: the whole tree, and beside it the selected node and the context's size. */

import { memo, useMemo, useRef, useState, type ReactNode } from 'react'
import type { NodeView } from '../panel/views.ts'
import { Confirm, type Intent } from './confirm.tsx'
import { ContextChart } from './context-chart.tsx'
import { currentPath, isClosed, levelOf, nodeAt } from './model/nodes.ts'
import { matching } from './model/rows.ts'
import { NodePane } from './node-pane.tsx'
import { usePage } from './page.ts'
import { Statechart } from './statechart.tsx'
import { progressRemark, Tree } from './tree.tsx'
import { usePushed } from './use-pushed.ts'

const Plan = memo(function Plan({ goals, latest }: { goals: readonly NodeView[]; latest: NodeView }): ReactNode {
  const { t } = usePage()
  const [filter, setFilter] = useState('')
  const [chosen, choose] = useState<string>()
  const [intent, setIntent] = useState<Intent>()
  /** Counts presses of "Go to current". Like a new filter, each gives a fresh tree. */
  const [returns, setReturns] = useState(0)

  const words = filter.trim()
  const roots = useMemo(() => (words ? matching(goals, words) : goals).toReversed(), [goals, words])
  const selected = nodeAt(goals, chosen ?? '') ?? currentPath(latest).at(-1) ?? latest
  const opens = (node: NodeView): boolean => words !== '' || node.id === latest.id || !isClosed(node)
  // A filtered node lacks some children, so progress is counted on the whole one.
  const remark = (node: NodeView): string =>
    levelOf(node) === 'goal' && node.id !== latest.id
      ? t('level.earlier')
      : progressRemark(nodeAt(goals, node.id) ?? node)

  // A move removes the button that asked for it, so the keyboard's place becomes the tree.
  const plan = useRef<HTMLDivElement>(null)
  const focusTree = (): void => plan.current?.querySelector<HTMLElement>('[role="tree"]')?.focus()

  function goToCurrent(): void {
    setFilter('')
    choose(undefined)
    setReturns(returns + 1)
  }

  return (
    <div className="tt-tab">
      <div ref={plan} className="tt-tab-plan">
        <div className="tt-toolbar">
          <input
            type="search"
            className="tt-input"
            placeholder={t('tree.filter')}
            aria-label={t('tree.filter')}
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
          <button type="button" className="tt-button" onClick={goToCurrent}>
            {t('action.current')}
          </button>
          <button
            type="button"
            className="tt-button"
            disabled={isClosed(latest)}
            onClick={() => setIntent({ verb: 'reset', node: latest })}
          >
            {t('action.reset')}
          </button>
        </div>
        {roots.length === 0 ? (
          <p role="status" className="tt-notice">
            {t('tree.none')}
          </p>
        ) : (
          <Tree
            key={`${returns} ${words}`}
            label={t('tree.plan')}
            selected={selected.id}
            onSelect={choose}
            {...{ roots, opens, remark }}
          />
        )}
      </div>
      <div className="tt-tab-side">
        <NodePane node={selected} onIntent={setIntent} />
        <ContextChart />
        <Statechart node={selected} />
      </div>
      {intent && <Confirm {...intent} onAccepted={focusTree} onClose={() => setIntent(undefined)} />}
    </div>
  )
})

export function Tab(): ReactNode {
  const { t, useSwitch } = usePage()
  const off = useSwitch() === 'off'
  const outline = usePushed('taskTreeOutline')
  const latest = outline?.goals.at(-1)
  if (outline && latest) return <Plan goals={outline.goals} latest={latest} />
  return <p className="tt-notice">{t(off ? 'tab.off' : outline === null ? 'tab.empty' : 'tab.unknown')}</p>
}
