/** Each request's size, with what the plugin kept out of it or added to it. */

import { useState, type PointerEvent, type ReactNode } from 'react'
import { number } from '../../protocol/strings.ts'
import { compact } from './model/format.ts'
import { bandPath, BANDS, barsOf, peakPath, topOf, type Band, type Bar } from './model/plot.ts'
import { usePage } from './model/page.ts'
import { Savings } from './savings.tsx'
import { useAnswer } from './use-answer.ts'

const BAND_NAMES = Object.keys(BANDS) as Band[]

function Reading({ bar: { from, to, sent, peak, without } }: { bar: Bar }): ReactNode {
  const { t } = usePage()
  const sizes = { sent: compact(sent), peak: compact(peak), without: compact(without) }
  return t(to - from === 1 ? 'chart.request' : 'chart.requests', { first: from + 1, last: to, ...sizes })
}

export function ContextChart(): ReactNode {
  const { t } = usePage()
  const [pointed, setPointed] = useState<number>()
  const bars = barsOf(useAnswer('series').answer ?? [])
  const requests = bars.at(-1)?.to
  if (!requests) return null
  const top = topOf(bars)
  const bar = pointed === undefined ? undefined : bars.find(({ to }) => to > pointed * requests)

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect()
    setPointed((clientX - left) / width)
  }

  return (
    <section className="tt-pane tt-context" aria-label={t('chart')}>
      <header>
        <h3>{t('chart')}</h3>
        <Savings />
      </header>
      <div className="tt-plot">
        <div className="tt-scale" data-axis="tokens">
          {[top, top / 2, 0].map((tokens) => (
            <span key={tokens}>{compact(tokens)}</span>
          ))}
        </div>
        <svg
          role="img"
          aria-label={t('chart.about', { requests, peak: number(Math.max(...bars.map(({ peak }) => peak))) })}
          viewBox={`0 0 ${requests} ${top}`}
          preserveAspectRatio="none"
          onPointerMove={point}
          onPointerLeave={() => setPointed(undefined)}
        >
          <path data-series="grid" d={`M0 0H${requests}M0 ${top / 2}H${requests}M0 ${top}H${requests}`} />
          {BAND_NAMES.map((band) => (
            <path key={band} data-series={band} d={bandPath(bars, band)} />
          ))}
          <path data-series="peak" d={peakPath(bars)} />
          {bar && <rect data-series="pointed" x={bar.from} width={bar.to - bar.from} height={top} />}
        </svg>
        <div className="tt-scale" data-axis="requests">
          <span>1</span>
          {requests > 1 && <span>{number(requests)}</span>}
        </div>
      </div>
      <footer>
        {bar ? (
          <Reading bar={bar} />
        ) : (
          BAND_NAMES.map((band) => (
            <span key={band} data-series={band}>
              {t(`chart.${band}`)}
            </span>
          ))
        )}
      </footer>
    </section>
  )
}
