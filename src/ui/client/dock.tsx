/** The place above the composer. With nothing to say, it takes no space. */

import { useState, type ReactNode } from 'react'
import { Bar, PlanBar } from './bar.tsx'
import { ReplyText } from './command-row.tsx'
import { usePage, type Reply } from './model/page.ts'
import { IconButton } from './parts.tsx'
import { Savings } from './savings.tsx'
import { useAnswer } from './use-answer.ts'
import { useCommand } from './use-command.ts'

/** Offers a new session the plan that another left unfinished in its folder. */
function Offer(): ReactNode {
  const { t } = usePage()
  const goal = useAnswer('unfinished').answer
  const [dismissed, setDismissed] = useState(false)
  const commander = useCommand()
  if (!goal || dismissed) return null
  return (
    <Bar word={t('status.unfinished')} path={[goal]} goal={goal} commander={commander}>
      <button
        type="button"
        className="tt-button"
        aria-disabled={commander.pending}
        onClick={() => void commander.run('continue')}
      >
        {t('action.continue')}
      </button>
      <IconButton icon="close" label={t('action.dismiss')} onClick={() => setDismissed(true)} />
    </Bar>
  )
}

/** A session that has had no turn has no transcript to show a reply in. */
function LastReply(): ReactNode {
  const { t, useLastReply } = usePage()
  const reply = useLastReply()
  const [dismissed, dismiss] = useState<Reply>()
  if (!reply || reply === dismissed) return null
  return (
    <div className="tt-dock tt-dock-reply" data-failed={!reply.ok}>
      <p role={reply.ok ? 'status' : 'alert'} tabIndex={0}>
        <ReplyText text={reply.text} />
      </p>
      <IconButton icon="close" label={t('action.dismiss')} onClick={() => dismiss(reply)} />
    </div>
  )
}

export function Dock(): ReactNode {
  const { t, useRun, useIsBlank } = usePage()
  const [isBlank, hasTrimmed] = [useIsBlank(), useRun((run) => run?.hasTrimmed)]
  const { answer: outline, failure } = useAnswer('outline')
  const goal = outline?.goals.at(-1)

  function bar(): ReactNode {
    if (!outline || hasTrimmed === undefined) return null
    if (goal && goal.phase !== 'dropped') return <PlanBar goal={goal} failure={failure} />
    if (isBlank) return <Offer />
    return (
      hasTrimmed && (
        <Bar word={t('status.trimmed')}>
          <Savings />
        </Bar>
      )
    )
  }

  return (
    <>
      {isBlank && <LastReply />}
      {bar()}
    </>
  )
}
