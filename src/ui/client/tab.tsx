/** The tab: the plan, and beside it the notes and the size of each request. Those two need no plan. */

import { useRef, type ReactNode } from 'react'
import { Confirm, type Intent } from './confirm.tsx'
import { ContextChart } from './context-chart.tsx'
import { Notes } from './notes.tsx'
import { usePage } from './model/page.ts'
import { Unanswered } from './parts.tsx'
import { Plan } from './plan.tsx'
import { useAnswer } from './use-answer.ts'
import { useDialog } from './use-dialog.ts'

export function Tab(): ReactNode {
  const { t, useSwitch, useRun } = usePage()
  const [isOff, isKnown] = [useSwitch() === 'off', useRun((run) => run !== undefined)]
  const { answer: outline, failure } = useAnswer('outline')
  const { shown, open, close } = useDialog<Intent>()
  const tab = useRef<HTMLDivElement>(null)
  if (!isKnown) return <p className="tt-notice">{t(isOff ? 'tab.off' : 'tab.unknown')}</p>
  if (!outline) return <Unanswered cause={failure} />

  /** A move may remove the button that asked for it, so the keyboard's place becomes one that stays. */
  function refocus({ kind }: Intent): void {
    const isNote = kind === 'note' || kind === 'amend' || kind === 'forget'
    tab.current?.querySelector<HTMLElement>(isNote ? '.tt-notes button' : '[role="tree"]')?.focus()
  }

  const latest = outline.goals.at(-1)
  const panes = (
    <>
      <Notes notes={outline.notes} onIntent={open} />
      <ContextChart />
    </>
  )
  return (
    <div ref={tab} className="tt-tab" data-planless={latest ? undefined : ''}>
      <Unanswered cause={failure} />
      {latest ? (
        <Plan goals={outline.goals} latest={latest} onIntent={open}>
          {panes}
        </Plan>
      ) : (
        <div className="tt-tab-side">
          <p className="tt-notice">{t('tab.empty')}</p>
          {panes}
        </div>
      )}
      {shown && (
        <Confirm key={shown.key} {...shown.subject} onAccepted={() => refocus(shown.subject)} onClose={close} />
      )}
    </div>
  )
}
