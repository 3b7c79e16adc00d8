/** The plan as an ARIA tree that draws only the rows in view. */

import { useId, useState, type HTMLAttributes, type KeyboardEvent, type ReactNode } from 'react'
import type { NodeView } from '../panel/views.ts'
import { Icon } from './icons.tsx'
import { progressOf } from './model/nodes.ts'
import { moveFor, rowsOf, type Row } from './model/rows.ts'
import { usePage } from './model/page.ts'
import { Marked } from './parts.tsx'
import { ROW_HEIGHT, useWindow } from './use-window.ts'

const INDENT = 20

interface TreeProps {
  readonly label: string
  /** The latest goal first. */
  readonly roots: readonly NodeView[]
  /** Whether a branch is open until the person says otherwise. */
  readonly opens: (node: NodeView) => boolean
  readonly selected: string
  readonly onSelect: (id: string) => void
  /** A short remark at the end of a row. The default is a branch's progress. */
  readonly remark?: (node: NodeView) => string
  /** The filter's words, and for each node that holds them, the text to show in place of its gist. */
  readonly found?: { readonly words: string; readonly excerpts: ReadonlyMap<string, string> }
  readonly rowProps?: (id: string) => HTMLAttributes<HTMLElement>
  /** Gets the keys that do not move within the tree. */
  readonly onKey?: (event: KeyboardEvent) => void
}

export function progressRemark(node: NodeView): string {
  const { done, total } = progressOf(node)
  return node.children && total > 0 ? `${done}/${total}` : ''
}

function Words({ node, found }: { node: NodeView } & Pick<TreeProps, 'found'>): ReactNode {
  const { t } = usePage()
  const excerpt = found?.excerpts.get(node.id)
  const marked = (text = ''): ReactNode => (
    <Marked text={text} words={found && excerpt !== undefined ? found.words : ''} />
  )
  const isWaiting = node.phase === 'waiting'
  return (
    <>
      <span className="tt-id">{marked(node.id)}</span>
      <span className="tt-row-title tt-clip" title={node.title}>
        {marked(node.title)}
      </span>
      <span className={isWaiting ? 'tt-badge' : 'tt-unseen'}>{t(`phase.${node.phase}`)}</span>
      {node.reopened && !isWaiting && (
        <span className="tt-badge">
          <Icon name="reopened" />
          {t('node.reopened')}
        </span>
      )}
      <span className="tt-row-gist tt-clip" data-found={excerpt ? '' : undefined}>
        {marked(excerpt || node.gist)}
      </span>
    </>
  )
}

export function Tree(props: TreeProps): ReactNode {
  const { label, roots, opens, selected, onSelect, remark = progressRemark, found, rowProps, onKey } = props
  const prefix = useId()
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map())
  const rows = rowsOf(roots, (node) => toggled.get(node.id) ?? opens(node))
  const at = rows.findIndex(({ node }) => node.id === selected)
  const { ref, onScroll, from, to, pageSize, reveal } = useWindow(at)

  function select(id: string): void {
    onSelect(id)
    reveal(rows.findIndex(({ node }) => node.id === id))
  }

  function toggle({ node, open }: Row): void {
    setToggled(new Map(toggled).set(node.id, !open))
    select(node.id)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = event.altKey || event.ctrlKey || event.metaKey ? undefined : moveFor(event.key, rows, at, pageSize)
    if (!move) return onKey?.(event)
    event.preventDefault()
    if ('toggle' in move) toggle(move.toggle)
    else if (move.select) select(move.select)
  }

  function draw(row: Row, index: number): ReactNode {
    // A screen reader needs the selected row wherever it is.
    if (index !== at && (index < from || index >= to)) return []
    const { node, open } = row
    return (
      <div
        key={node.id}
        id={prefix + node.id}
        role="treeitem"
        className="tt-row"
        data-phase={node.phase}
        style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: row.depth * INDENT }}
        aria-level={row.depth + 1}
        aria-posinset={row.place}
        aria-setsize={row.siblings}
        aria-expanded={open}
        aria-selected={index === at}
        onMouseDown={() => onSelect(node.id)}
        onClick={() => select(node.id)}
        onDoubleClick={() => open !== undefined && toggle(row)}
        {...rowProps?.(node.id)}
      >
        <span
          className="tt-row-toggle"
          onClick={() => open !== undefined && toggle(row)}
          onDoubleClick={(event) => event.stopPropagation()}
        >
          {open !== undefined && <Icon name="chevron" />}
        </span>
        <Icon name={node.phase} />
        <Words node={node} found={found} />
        <span className="tt-row-remark">{remark(node)}</span>
      </div>
    )
  }

  return (
    <div
      ref={ref}
      role="tree"
      className="tt-tree"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={at < 0 ? undefined : prefix + selected}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ position: 'relative', height: rows.length * ROW_HEIGHT }}>
        {rows.flatMap(draw)}
      </div>
    </div>
  )
}
