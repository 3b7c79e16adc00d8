/** Every move that is tried on a plan of bounded size, those that must be refused included. */

import { currentOf, depthOf, everyItem, isOpen, type Item, type Plan } from '../rules/plan.ts'

export interface Bound {
  tasks: number
  steps: number
  /** How many goals count as different states. A further one is made and checked, and then looks like the last. */
  goals?: number
  /** How many nodes may have had a check. */
  checks?: number
  /** Whether plans and children may arrive closed or waiting, as an import brings them. */
  imports?: boolean
  /** Whether plans that differ only in the order of siblings are one state. */
  anyOrder?: boolean
}

const LEAF = { title: 'Leaf' }
const BRANCH = { title: 'Branch', detail: 'With a child', children: [LEAF] }
const DONE = { as: 'done', text: 'Ticked.', by: 'model', check: 'passed' }
const DROPPED = { as: 'dropped', text: 'Struck out.', by: 'person', check: 'none' }
const IMPORTED = [{ closed: DONE }, { closed: DROPPED }, { waitsFor: 'A delivery' }]

/** Every list of at most `most` of these choices. */
const listsOf = (choices, most) =>
  most === 0 ? [[]] : [[], ...listsOf(choices, most - 1).flatMap((list) => choices.map((next) => [...list, next]))]

/** Every goal that fits the bound, with each node in each of these conditions. */
function goalsWithin({ tasks, steps }: Bound, conditions) {
  const drafts = (title, lists) =>
    lists.flatMap((children) => conditions.map((condition) => ({ title, children, ...condition })))
  const step = drafts('Step', [[]])
  return drafts('Goal', listsOf(drafts('Task', listsOf(step, steps)), tasks))
}

function firstGoals(bound: Bound) {
  const create = (by) => (goal) => ({ type: 'create', goal, by })
  // The tool takes no goal without a task.
  const planned = goalsWithin(bound, bound.checks ? [{}, { check: 'first' }] : [{}]).filter(
    (goal) => goal.children.length > 0 && JSON.stringify(goal).split('first').length - 1 <= (bound.checks ?? 0),
  )
  if (!bound.imports) return planned.map(create('model'))
  const tooDeep = { title: 'Goal', children: [{ title: 'Task', children: [BRANCH] }] }
  const blank = { title: 'Goal', children: [{ ...LEAF, closed: { ...DONE, text: ' ' } }] }
  const redone = { title: 'Goal', history: [{ ...DONE, reopenedFor: 'Wrong.' }] }
  return [redone, ...goalsWithin(bound, [{}, ...IMPORTED]), tooDeep, blank].map(create('person'))
}

function additions(item: Item, bound: Bound) {
  const depth = depthOf(item.id)
  if (item.closed || depth === 3) return [{ children: [LEAF] }]
  const room = (depth === 1 ? bound.tasks : bound.steps) - item.children.length
  const lists: object[][] = depth === 2 ? [[BRANCH]] : []
  if (room >= 1) lists.push([LEAF])
  if (room >= 1 && depth === 1 && bound.steps > 0) lists.push([BRANCH])
  if (room >= 1 && bound.imports) lists.push(...IMPORTED.map((condition) => [{ ...LEAF, ...condition }]))
  if (room >= 2) lists.push([LEAF, LEAF])
  if (room >= 2 && bound.imports) lists.push([{ ...LEAF, closed: DONE }, LEAF])
  const places = room >= 1 ? [item, ...item.children] : []
  return [...lists.map((children) => ({ children })), ...places.map(({ id }) => ({ children: [LEAF], before: id }))]
}

function rewordings(item: Item, mayGetCheck: boolean) {
  const reworded = item.children.length > 0 ? { detail: 'Reworded' } : { title: 'Renamed' }
  if (item.firstCheck) return [reworded, { check: 'first' }, { check: 'second' }, { check: '' }]
  return mayGetCheck ? [reworded, { check: 'first' }] : [reworded]
}

function updates(item: Item, siblings: Item[], mayGetCheck: boolean) {
  if (item.closed) return [{ wording: LEAF }]
  const otherWait = { waitsFor: item.waitsFor ? '' : 'The vendor' }
  return [
    ...rewordings(item, mayGetCheck).map((wording) => ({ wording })),
    ...['The vendor', ''].map((waitsFor) => ({ waitsFor })),
    ...siblings.map(({ id }) => ({ before: id })),
    ...siblings.slice(-1).map(({ id }) => ({ before: id, ...otherWait })),
  ]
}

function movesOn(item: Item, siblings: Item[], bound: Bound, mayGetCheck: boolean) {
  const { id } = item
  const moves: object[] = [{ type: 'start', id, reason: '', by: 'model' }]
  if (item.closed) moves.push({ type: 'start', id, reason: 'It is wrong.', by: 'model' })
  for (const addition of additions(item, bound)) moves.push({ type: 'plan', id, ...addition })
  for (const update of updates(item, siblings, mayGetCheck)) moves.push({ type: 'update', id, wording: {}, ...update })
  for (const by of item.closed ? ['model'] : ['model', 'person']) {
    moves.push({ type: 'drop', id, reason: 'Not needed.', by })
    moves.push({ type: 'done', id, result: 'It works.', by, checkMet: false })
  }
  if (isOpen(item)) moves.push({ type: 'done', id, result: ' ', by: 'person', checkMet: false })
  if (item.check) moves.push({ type: 'done', id, result: 'It works.', by: 'model', checkMet: true })
  return moves
}

const NEXT_GOAL = { title: 'Next', children: [LEAF] }
const IN_EVERY_PLAN = [
  { type: 'create', goal: NEXT_GOAL, by: 'model' },
  { type: 'create', goal: NEXT_GOAL, by: 'person', replace: true },
]
const ON_NO_NODE = [
  { type: 'waiveGate' },
  { type: 'plan', id: 'g9', children: [LEAF] },
  { type: 'start', id: 'g9.1', reason: '', by: 'model' },
  { type: 'done', id: 'g1.1.9', result: 'It works.', by: 'model', checkMet: true },
  { type: 'drop', id: 'nothing', reason: '', by: 'person' },
]

export function movesIn(plan: Plan, bound: Bound) {
  if (plan.goals.length === 0) return [...firstGoals(bound), ...ON_NO_NODE]
  const mayGetCheck = everyItem(plan.goals).filter((item) => item.firstCheck).length < (bound.checks ?? 0)
  const among = (siblings: Item[]) =>
    siblings.flatMap((item) => [...movesOn(item, siblings, bound, mayGetCheck), ...among(item.children)])
  return [...among(plan.goals), ...IN_EVERY_PLAN, ...ON_NO_NODE]
}

function conditionOf({ closed, withParent, waitsFor }: Item): string {
  if (closed) return closed.as === 'done' ? 'F' : withParent ? 'P' : 'D'
  return waitsFor ? 'w' : 'o'
}

/** All of a plan that a rule depends on. Ids, wording, outcomes and what was interrupted are left out. */
export function keyOfPlan(plan: Plan, { goals = 1, anyOrder }: Bound): string {
  function shapeOf(item: Item): string {
    const children = item.children.map(shapeOf)
    const check = item.firstCheck && `:${item.check}`
    return `(${conditionOf(item)}${check}${(anyOrder ? children.sort() : children).join('')})`
  }
  const goal = plan.goals.at(-1)
  if (!goal) return 'no plan'
  return `${Math.min(plan.goals.length, goals)}${shapeOf(goal)}${plan.waived ? ` waived at ${depthOf(currentOf(plan)!.id)}` : ''}`
}

/** A move as the call or command that makes it. */
export function showMove({ type, by = 'model', ...rest }): string {
  if (type === 'waiveGate') return 'the person writes'
  const verb = by === 'model' ? `tree_task_${type}` : `/task-tree ${type === 'create' ? 'import' : type}`
  return `${verb} ${JSON.stringify(rest)}`
}
