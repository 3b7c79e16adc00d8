/** A value for each node, as immutable JSON that is nested like the ids, so that one change copies one path. */

import { positionsOf } from '../../machines/index.ts'

export interface ByNode<T> {
  readonly value?: T
  readonly children?: readonly (ByNode<T> | null)[]
}

const branchAt = <T>(root: ByNode<T>, id: string): ByNode<T> =>
  positionsOf(id).reduce<ByNode<T>>((branch, position) => branch.children?.[position] ?? {}, root)

export const valueAt = <T>(root: ByNode<T>, id: string): T | undefined => branchAt(root, id).value

function* valuesOf<T>({ value, children = [] }: ByNode<T>): Generator<T> {
  if (value !== undefined) yield value
  for (const child of children) if (child) yield* valuesOf(child)
}

/** The values of a node and its descendants, each before those under it. */
export const valuesWithin = <T>(root: ByNode<T>, id: string): T[] => [...valuesOf(branchAt(root, id))]

/** Gives a node the value that `change` makes of the one that it has. */
export function withValue<T>(root: ByNode<T>, id: string, change: (value: T | undefined) => T): ByNode<T> {
  const positions = positionsOf(id)
  function put(branch: ByNode<T> | null | undefined, depth: number): ByNode<T> {
    const position = positions[depth]
    if (position === undefined) return { ...branch, value: change(branch?.value) }
    const children = branch?.children?.slice() ?? []
    while (children.length < position) children.push(null)
    children[position] = put(children[position], depth + 1)
    return { ...branch, children }
  }
  return put(root, 0)
}
