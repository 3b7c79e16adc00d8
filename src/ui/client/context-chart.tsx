/** Each request's size against the size that it would have had with nothing folded. */

import { memo, useState, type PointerEvent, type ReactNode } from 'react'
import type { Point } from '../../state/meter.ts'
import type { RunView } from '../panel/views.ts'
import { number } from '../../protocol/strings.ts'
import { compact } from './model/format.ts'
import { usePage } from './page.ts'
import { usePushed } from './use-pushed.ts'

const Chart = memo(function Chart({ run }: { run: RunView }): ReactNode {
  const { t } = usePage()
  const [pointed, setPointed] = useState<number>()
  const { series, stride, totals } = run
  const next: Point = [totals.context, totals.unfolded]
  const points = [...series, next]
  const last = Math.max(1, series.length)
  const top = Math.max(1, ...points.flat())
  // The picture's units are the data's own: a point's place across, and tokens down from the top.
  const line = (side: 0 | 1): string => points.map((point, index) => `${index},${top - point[side]}`).join(' ')
  const area = (side: 0 | 1): string => `0,${top} ${line(side)} ${last},${top}`
  const past = pointed === undefined ? undefined : series[pointed]
  const [sent, unfolded] = past ?? next

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect()
    setPointed(Math.round(((clientX - left) / width) * last))
  }

  return (
    <section className="tt-pane tt-context" aria-label={t('chart')}>
      <header>
        <h3>{t('chart')}</h3>
        <span>{past ? t('chart.request', { number: (pointed ?? 0) * stride + 1 }) : t('chart.next')}</span>
      </header>
      <svg
        role="img"
        aria-label={t('chart.about', {
          requests: totals.requests,
          context: number(totals.context),
          unfolded: number(totals.unfolded),
        })}
        viewBox={`0 0 ${last} ${top}`}
        preserveAspectRatio="none"
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        <polygon data-series="unfolded" points={area(1)} />
        <polygon data-series="sent" points={area(0)} />
        <polyline data-series="unfolded" points={line(1)} />
        <polyline data-series="sent" points={line(0)} />
        {past && <polyline data-series="unfolded" points={`${pointed},0 ${pointed},${top}`} />}
      </svg>
      <footer>
        <span data-series="sent">{`${t('chart.sent')} ${compact(sent)} tok`}</span>
        <span data-series="unfolded">{`${t('chart.unfolded')} ${compact(unfolded)} tok`}</span>
      </footer>
    </section>
  )
})

export function ContextChart(): ReactNode {
  const run = usePushed('taskTreeRun')
  return run && <Chart run={run} />
}
