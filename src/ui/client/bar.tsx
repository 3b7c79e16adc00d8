/** The bar: where the run is, and its controls. It opens to the current branch. */

import { memo, useMemo, useState, type ReactNode } from 'react'
import { isPaused } from '../../../machines/paused.ts'
import type { NodeView, RunView } from '../panel/views.ts'
import { Icon } from './icons.tsx'
import { currentPath, isClosed, isUnderway, progressOf } from './model/nodes.ts'
import { statusOf } from './model/status.ts'
import { usePage } from './model/page.ts'
import { IconButton, Refusal, Unanswered } from './parts.tsx'
import { Savings } from './savings.tsx'
import { Tree } from './tree.tsx'
import { useCommand, type Commander } from './use-command.ts'

interface BarProps {
  readonly word: string
  readonly why?: string
  /** Whether the run waits for the person. */
  readonly held?: boolean
  readonly path?: readonly NodeView[]
  /** The goal whose progress is shown. */
  readonly goal?: NodeView
  readonly commander?: Commander
  readonly onClick?: () => void
  /** What stands at the end of the first line, and what under the last. */
  readonly children: ReactNode
  readonly below?: ReactNode
}

export function Bar({ word, why, held, path = [], goal, commander, onClick, children, below }: BarProps): ReactNode {
  const { t } = usePage()
  const progress = useMemo(() => goal && progressOf(goal), [goal])
  const titles = path.map(({ title }) => title)
  return (
    <section className="tt-dock" aria-label={t('name')} data-held={held}>
      <div className="tt-dock-bar">
        <div className="tt-dock-end">
          {progress && (
            <span role="img" aria-label={t('progress', { ...progress })}>
              {progress.done}/{progress.total}
            </span>
          )}
          {children}
        </div>
        {/* The click is for the pointer only: the chevron is the button. */}
        <div className="tt-dock-summary" data-opens={onClick && ''} onClick={onClick}>
          <span className="tt-dock-word">
            <Icon name="tree" />
            {word}
          </span>
          {why && <span className="tt-dock-why">{why}</span>}
          <span className="tt-dock-path" title={titles.join(' › ')}>
            {titles.map((title, depth) => (
              <span key={depth} className="tt-clip">
                {title}
              </span>
            ))}
          </span>
        </div>
      </div>
      <span role="status" className="tt-unseen">
        {[why ? `${word} · ${why}` : word, ...titles.slice(-1)].join(': ')}
      </span>
      {commander && <Refusal of={commander} />}
      {below}
    </section>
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
      onClick={() => void commander.run(verb)}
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

const Branch = memo(function Branch({ goal }: { goal: NodeView }): ReactNode {
  const { t } = usePage()
  const current = currentPath(goal).at(-1)?.id ?? goal.id
  // A choice lasts until the plan moves on.
  const [choice, setChoice] = useState<{ id: string; at: string }>()
  const selected = choice?.at === current ? choice.id : current
  const choose = (id: string): void => setChoice({ id, at: current })
  const opens = (node: NodeView): boolean => node === goal || isUnderway(node) || node.phase === 'waiting'
  return <Tree label={t('tree.branch')} roots={[goal]} opens={opens} selected={selected} onSelect={choose} />
})

export function PlanBar({ goal, failure }: { goal: NodeView; failure: string | undefined }): ReactNode {
  const { t, useRun } = usePage()
  const run = useRun((whole) => whole)
  const [open, setOpen] = useState(false)
  const commander = useCommand()
  if (!run) return null
  const { word, why, held } = statusOf(goal, run)
  const toggle = (): void => setOpen(!open)
  return (
    <Bar
      word={t(word)}
      why={why && t(why)}
      path={isUnderway(goal) ? currentPath(goal) : [goal]}
      onClick={toggle}
      below={
        <>
          <Unanswered cause={failure} />
          {open && <Branch goal={goal} />}
        </>
      }
      {...{ held, goal, commander }}
    >
      {run.totals.requests > 0 && <Savings />}
      {!isClosed(goal) && <Controls run={run} commander={commander} />}
      <button
        type="button"
        className="tt-icon-button tt-dock-chevron"
        aria-label={t('action.branch')}
        aria-expanded={open}
        onClick={toggle}
      >
        <Icon name="chevron" />
      </button>
    </Bar>
  )
}
