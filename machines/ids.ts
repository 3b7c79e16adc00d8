/** Node ids, which never change: `g1.4` is the fourth child that `g1` was given, wherever it stands. */

/** The id of the goal that `index` others were made before. */
export const goalId = (index: number): string => `g${index + 1}`

/** The id of the child that a parent was given after `index` others. */
export const childId = (parent: string, index: number): string => `${parent}.${index + 1}`

export const isId = (text: string): boolean => /^g[1-9]\d*(\.[1-9]\d*){0,2}$/.test(text)

/** The last number of an id. */
export const numberOf = (id: string): number => Number(id.slice(Math.max(id.lastIndexOf('.'), 0) + 1))

/** The id of a node's parent, which for a goal is no id. */
export const parentOf = (id: string): string => id.slice(0, Math.max(id.lastIndexOf('.'), 0))

/** An id's numbers from the goal down, each less one, or none when `id` is not an id. */
export function positionsOf(id: string): number[] {
  if (!isId(id)) return []
  return id
    .slice(1)
    .split('.')
    .map((part) => Number(part) - 1)
}

/** Orders ids by their numbers, each before those under it: `g1`, `g1.2`, `g1.2.1`, `g1.10`. */
export const compareIds: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true }).compare

/** Whether `id` is `ancestor` or lies under it. */
export const isWithin = (id: string, ancestor: string): boolean => id === ancestor || id.startsWith(`${ancestor}.`)

/** The ids from the goal down to `id` itself. */
export function lineageOf(id: string): string[] {
  const parent = parentOf(id)
  return parent ? [...lineageOf(parent), id] : [id]
}

/** The one with this id among siblings. It looks first where it is `likely` to be: most stand where their number says. */
export function findAmong<T extends { readonly id: string }>(
  nodes: readonly T[],
  id: string,
  likely = numberOf(id) - 1,
): T | undefined {
  return nodes[likely]?.id === id ? nodes[likely] : nodes.find((node) => node.id === id)
}
