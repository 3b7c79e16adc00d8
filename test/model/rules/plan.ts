/**
 * A plan as the rules see it, written from the specification and without the machines. It stores only what was asked
 * for and what has closed; which node is current, what waits, and where the checkpoints are, follows from that.
 */

export interface Closed {
  as: 'done' | 'dropped'
  text: string
  by: string
  check: string
}

export interface Item {
  id: string
  title: string
  detail: string
  check: string
  firstCheck: string
  waitsFor: string
  children: Item[]
  closed: Closed | null
  /** Whether it was dropped only because its parent was. */
  withParent: boolean
  history: readonly (Closed & { reopenedFor: string })[]
}

export interface Plan {
  /** The one in hand is last. */
  goals: Item[]
  /** Whether work may pass at this checkpoint: the person has written, or it was reopened, since the last change. */
  waived: boolean
  /** The ids of the items that lost the turn, and have been ready for it ever since. */
  interrupted: string[]
}

export const noPlan: Plan = { goals: [], waived: false, interrupted: [] }

export const isOpen = (item: Item) => !item.closed
export const depthOf = (id: string) => id.split('.').length
export const isUnder = (id: string, top: string) => `${id}.`.startsWith(`${top}.`)

/** An open item waits if it was told to, or if it has open children and they all wait. Otherwise it is ready. */
export const isReady = (item: Item): boolean =>
  isOpen(item) && !item.waitsFor && (item.children.some(isReady) || !item.children.some(isOpen))

/** These items and all under them, each before its children. */
export function everyItem(items: readonly Item[], all: Item[] = []): Item[] {
  for (const item of items) {
    all.push(item)
    everyItem(item.children, all)
  }
  return all
}

/** The items from a goal down to `id`, or none. */
export function lineTo(plan: Pick<Plan, 'goals'>, id: string): Item[] {
  const line: Item[] = []
  for (let items = plan.goals; ;) {
    const item = items.find((each) => id.startsWith(each.id) && (id[each.id.length] ?? '.') === '.')
    if (!item) return []
    line.push(item)
    if (item.id === id) return line
    items = item.children
  }
}

/** The first branch that is ready. Its last item is the current one. */
export function branchOf(plan: Pick<Plan, 'goals'>): Item[] {
  const branch: Item[] = []
  for (let item = plan.goals.find(isReady); item; item = item.children.find(isReady)) branch.push(item)
  return branch
}

export const currentOf = (plan: Plan) => branchOf(plan).at(-1)

/** The checkpoint at which work is refused. */
export function gateOf(plan: Plan) {
  const current = currentOf(plan)
  return current?.children.length && !plan.waived ? current : undefined
}

export function phaseIn(plan: Plan, item: Item, branch = branchOf(plan)) {
  if (item.closed) return item.closed.as === 'done' ? 'finished' : 'dropped'
  if (item === branch.at(-1)) return item.children.length > 0 ? 'checkpoint' : 'current'
  if (branch.includes(item)) return 'active'
  if (!isReady(item)) return 'waiting'
  return plan.interrupted.includes(item.id) ? 'interrupted' : 'pending'
}

/** The ids of the items on one plan's branch that are not on another's, from the top. */
export function onlyOnBranch(plan: Pick<Plan, 'goals'>, other: Pick<Plan, 'goals'>): string[] {
  const others = branchOf(other)
  return branchOf(plan).flatMap(({ id }, depth) => (id === others[depth]?.id ? [] : id))
}

/** The ids of the items that are open in the first list and closed in the second, each after its children. */
export function closedBetween(before: readonly Item[], after: readonly Item[], ids: string[] = []): string[] {
  for (const old of before) {
    const item = after.find(({ id }) => id === old.id)
    if (!item || item === old) continue
    closedBetween(old.children, item.children, ids)
    if (!old.closed && item.closed) ids.push(old.id)
  }
  return ids
}
