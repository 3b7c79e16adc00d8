/** A link that names a node's state, and opens the node machine's chart with that state lit. */

import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { NodeState } from '../../../machines/index.ts'
import { activeStates, CHARTS, drawChart } from '../chart/index.ts'
import type { NodeView } from '../panel/views.ts'
import { usePage } from './page.ts'
import { IconButton, Modal } from './parts.tsx'

export function Statechart({ node, value }: { node: NodeView; value: NodeState['value'] }): ReactNode {
  const { t } = usePage()
  const [open, setOpen] = useState(false)
  const state = activeStates(value).at(-1) ?? ''
  const chart = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const lit = chart.current?.querySelector(`[data-state="${state}"] > rect`)
    lit?.scrollIntoView({ block: 'center', inline: 'center' })
  }, [open, state])
  return (
    <div className="tt-state">
      <button type="button" className="tt-link" onClick={() => setOpen(true)}>
        {t('node.chart')}
      </button>
      <code className="tt-clip">{state}</code>
      {open && (
        <Modal wide title={`${node.id} ${node.title}`} onClose={() => setOpen(false)}>
          {(close) => (
            <>
              <IconButton icon="close" label={t('action.dismiss')} onClick={close} />
              <div
                ref={chart}
                role="img"
                className="tt-statechart"
                tabIndex={0}
                aria-label={t('node.chart.about', { id: node.id, state })}
                // The drawing holds only the machine's own names, and no text from a plan.
                dangerouslySetInnerHTML={{ __html: drawChart(CHARTS.node, { value }) }}
              />
            </>
          )}
        </Modal>
      )}
    </div>
  )
}
