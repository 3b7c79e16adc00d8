/** The bar above the composer: where the run is, and its controls. It opens to the current branch. */

import { memo, useState, type ReactNode } from 'react'
import type { NodeView, RunView } from '../panel/views.ts'
import { number } from '../../protocol/strings.ts'
import { Icon } from './icons.tsx'
import { compact } from './model/format.ts'
import { currentPath, isClosed, isUnderway, progressOf } from './model/nodes.ts'
import { isPaused, statusOf } from './model/status.ts'
import { usePage } from './page.ts'
import { IconButton, Refusal } from './parts.tsx'
import { Tree } from './tree.tsx'
import { useCommand, type Commander } from './use-command.ts'
import { usePushed } from './use-pushed.ts'

function Savings({ totals: { saved, spared, overhead } }: Pick<RunView, 'totals'>): ReactNode {
  const { t } = usePage()
  return (
    <span className="tt-dock-saved" title={t('tokens.about', { spared: number(spared), overhead: number(overhead) })}>
      {t(saved < 0 ? 'tokens.lost' : 'tokens.saved', { tokens: compact(Math.abs(saved)) })}
    </span>
  )
}

/** Each button keeps its place and meaning, because the state can change just before a click lands. */
function Controls({ run, commander }: { run: RunView; commander: Commander }): ReactNode {
  const { t } = usePage()
  const button = (verb: 'pause' | 'resume' | 'stop', idle: boolean): ReactNode => (
    <IconButton
      icon={verb}
      label={t(`action.${verb}`)}
      idle={idle || commander.pending}
      onClick={() => commander.run(verb)}
    />
  )
  return (
    <>
      {button('pause', isPaused(run))}
      {button('resume', run.busy && !run.stopReason)}
      {run.autoContinue && button('stop', run.stopReason === 'stopped')}
    </>
  )
}

function Branch({ goal }: { goal: NodeView }): ReactNode {
  const { t } = usePage()
  const current = currentPath(goal).at(-1)?.id ?? goal.id
  // A choice lasts until the plan moves on.
  const [choice, setChoice] = useState<{ id: string; at: string }>()
  const selected = choice?.at === current ? choice.id : current
  const choose = (id: string): void => setChoice({ id, at: current })
  const opens = (node: NodeView): boolean => node === goal || isUnderway(node) || node.phase === 'waiting'
  return <Tree label={t('tree.branch')} roots={[goal]} opens={opens} selected={selected} onSelect={choose} />
}

const Bar = memo(function Bar({ goal, run }: { goal: NodeView; run: RunView }): ReactNode {
  const { t } = usePage()
  const [open, setOpen] = useState(false)
  const commander = useCommand()
  const { word, why, held } = statusOf(goal, run)
  const status = why ? `${t(word)} · ${t(why)}` : t(word)
  const titles = (isUnderway(goal) ? currentPath(goal) : [goal]).map(({ title }) => title)
  const progress = progressOf(goal)
  const toggle = (): void => setOpen(!open)
  return (
    <section className="tt-dock" aria-label={t('name')} data-held={held}>
      <div className="tt-dock-bar">
        <button type="button" className="tt-dock-summary" aria-expanded={open} onClick={toggle}>
          <Icon name="tree" />
          <span className="tt-dock-word">{t(word)}</span>
          {why && (
            <span className="tt-dock-why tt-clip" title={t(why)}>
              {t(why)}
            </span>
          )}
          <span className="tt-dock-path" title={titles.join(' › ')}>
            {titles.map((title, depth) => (
              <span key={depth} className="tt-clip">
                {title}
              </span>
            ))}
          </span>
          <span role="img" aria-label={t('progress', { ...progress })}>
            {progress.done}/{progress.total}
          </span>
          <Savings totals={run.totals} />
        </button>
        {!isClosed(goal) && <Controls run={run} commander={commander} />}
        {/* For the pointer only: the summary is the button that opens the bar. */}
        <span className="tt-icon-button tt-dock-chevron" data-open={open} onClick={toggle}>
          <Icon name="chevron" />
        </span>
      </div>
      <span role="status" className="tt-unseen">{`${status}: ${titles.at(-1)}`}</span>
      <Refusal of={commander} />
      {open && <Branch goal={goal} />}
    </section>
  )
})

/** With no plan, or one that was given up, it takes no space. */
export function Dock(): ReactNode {
  const goal = usePushed('taskTreeOutline')?.goals.at(-1)
  const run = usePushed('taskTreeRun')
  return goal && run && goal.phase !== 'dropped' ? <Bar goal={goal} run={run} /> : null
}
