/** The one figure of tokens saved or lost, as `/task-tree stats` has it. */

import type { ReactNode } from 'react'
import { number } from '../../protocol/strings.ts'
import { compact } from './model/format.ts'
import { usePage } from './model/page.ts'

export function Savings(): ReactNode {
  const { t, useRun } = usePage()
  const saved = useRun((run) => run?.totals.saved ?? 0)
  const worded = (write: (tokens: number) => string): string =>
    t(saved < 0 ? 'tokens.lost' : 'tokens.saved', { tokens: write(Math.abs(saved)) })
  return (
    <span className="tt-savings" data-lost={saved < 0} title={t('tokens.about', { tokens: worded(number) })}>
      {worded(compact)}
    </span>
  )
}
