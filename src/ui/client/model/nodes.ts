/** Questions about the pushed outline. */

import { findAmong, lineageOf, positionsOf } from '../../../../machines/ids.ts'
import type { Level } from '../../../../machines/index.ts'
import type { NodeView } from '../../panel/views.ts'

export const isClosed = ({ phase }: NodeView): boolean => phase === 'finished' || phase === 'dropped'

/** Whether a node is the current one, or has it below. */
export const isUnderway = ({ phase }: NodeView): boolean =>
  phase === 'active' || phase === 'current' || phase === 'checkpoint'

export const levelOf = ({ id }: NodeView): Level => (['goal', 'task'] as const)[positionsOf(id).length - 1] ?? 'step'

export function nodeAt(goals: readonly NodeView[], id: string): NodeView | undefined {
  const [goal = '', ...rest] = lineageOf(id)
  return rest.reduce((node, each) => findAmong(node?.children ?? [], each), findAmong(goals, goal))
}

/** The nodes from an open goal down to the current one; none for a goal that is closed or waits. */
export function currentPath(node: NodeView | undefined): NodeView[] {
  return node && isUnderway(node) ? [node, ...currentPath(node.children?.find(isUnderway))] : []
}

const flatten = (node: NodeView): NodeView[] => [node, ...(node.children ?? []).flatMap(flatten)]

export interface Progress {
  readonly done: number
  readonly total: number
}

/** Counts the nodes with no children. Dropped ones are no longer part of the work, and count for neither. */
export function progressOf(node: NodeView): Progress {
  const leaves = flatten(node).filter(({ children, phase }) => !children && phase !== 'dropped')
  return { done: leaves.filter(isClosed).length, total: leaves.length }
}
