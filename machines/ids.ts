/** Node ids, which are positions: `g1.2.1` is the first step of the second task of the first goal. */

/** The id of the goal at a zero-based position in the session. */
export const goalId = (index: number): string => `g${index + 1}`

/** The id of a parent's child at a zero-based position. */
export const childId = (parent: string, index: number): string => `${parent}.${index + 1}`

/** The zero-based positions from the goal down, or none when `id` is not an id. */
export function positionsOf(id: string): number[] {
  if (!/^g[1-9]\d*(\.[1-9]\d*){0,2}$/.test(id)) return []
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
export const lineageOf = (id: string): string[] =>
  id.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'))
