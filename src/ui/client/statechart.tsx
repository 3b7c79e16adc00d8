/** A link that names a node's state, and opens the node machine's chart with that state lit. */

import { useEffect, useRef, type ReactNode } from 'react'
import type { NodeState } from '../../../machines/index.ts'
import { activeStates, CHARTS, drawChart } from '../chart/index.ts'
import type { NodeView } from '../panel/views.ts'
import { usePage } from './model/page.ts'
import { IconButton, Modal } from './parts.tsx'
import { useDialog } from './use-dialog.ts'

export function Statechart({ node, value }: { node: NodeView; value: NodeState['value'] }): ReactNode {
  const { t } = usePage()
  const { shown, open, close: onClose } = useDialog()
  const state = activeStates(value).at(-1) ?? ''
  const chart = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const lit = chart.current?.querySelector(`[data-state="${state}"] > rect`)
    lit?.scrollIntoView({ block: 'center', inline: 'center' })
  }, [shown, state])
  return (
    <div className="tt-state">
      <button type="button" className="tt-link" onClick={() => open()}>
        {t('node.chart')}
      </button>
      <code className="tt-clip">{state}</code>
      {shown && (
        <Modal key={shown.key} wide title={`${node.id} ${node.title}`} onClose={onClose}>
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
