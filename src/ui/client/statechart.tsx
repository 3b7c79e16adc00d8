/** The node machine's chart around one node's live state. A click shows all of it. */

import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { activeStates, CHARTS, drawChart } from '../chart/index.ts'
import type { NodeView } from '../panel/views.ts'
import { usePage } from './page.ts'
import { IconButton, Modal } from './parts.tsx'

function centre(frame: HTMLElement, on: Element): void {
  const [outer, inner] = [frame.getBoundingClientRect(), on.getBoundingClientRect()]
  frame.scrollBy(
    inner.left - outer.left + (inner.width - outer.width) / 2,
    inner.top - outer.top + (inner.height - outer.height) / 2,
  )
}

export function Statechart({ node }: { node: NodeView }): ReactNode {
  const { t } = usePage()
  const [large, setLarge] = useState(false)
  const state = activeStates(node.state).at(-1) ?? ''
  // The drawing holds only the machine's own names, and no text from a plan.
  const drawing = useMemo(() => ({ __html: drawChart(CHARTS.node, { value: node.state }) }), [state])
  const frame = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const box = frame.current
    const lit = box?.querySelector(`[data-state="${state}"] > rect`)
    if (!box || !lit) return undefined
    // The observer also reports once at the start.
    const observer = new ResizeObserver(() => centre(box, lit))
    observer.observe(box)
    return () => observer.disconnect()
  }, [state])
  const picture = (
    <span
      role="img"
      className="tt-statechart"
      aria-label={t('node.chart.about', { id: node.id, state })}
      dangerouslySetInnerHTML={drawing}
    />
  )
  return (
    <section className="tt-pane" aria-label={t('node.chart')}>
      <header>
        <h3>{t('node.chart')}</h3>
        <code>{state}</code>
      </header>
      <button type="button" className="tt-enlarge" title={t('node.chart.enlarge')} onClick={() => setLarge(true)}>
        <span ref={frame}>{picture}</span>
      </button>
      {large && (
        <Modal wide title={`${node.id} ${node.title}`} onClose={() => setLarge(false)}>
          {(close) => (
            <>
              <IconButton icon="close" label={t('action.dismiss')} onClick={close} />
              {picture}
            </>
          )}
        </Modal>
      )}
    </section>
  )
}
