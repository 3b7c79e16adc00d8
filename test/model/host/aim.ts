/** Turns a random action into a move on the plan as it stands. */

import { currentOf, everyItem, isOpen, type Plan } from '../rules/plan.ts'

function idOf(plan: Plan, target: string): string {
  const [among, index] = target.split(' ')
  const items = everyItem(plan.goals).filter((item) => among === 'any' || isOpen(item))
  return (among === 'current' ? currentOf(plan) : items[Number(index) % items.length])?.id ?? 'g1'
}

const leaves = (count, title, check?) => Array.from({ length: count }, () => ({ title, ...(check && { check }) }))
const goalOf = (shape) => ({
  title: 'Goal',
  children: shape.map((n) => ({ title: 'Task', children: leaves(n, 'Step') })),
})

export function moveOf(plan: Plan, { does, node, shape, count, check, checkFails, other, waitsFor }) {
  const id = node && idOf(plan, node)
  if (does === 'create') return { type: 'create', goal: goalOf(shape) }
  const before = other && idOf(plan, other)
  if (/starts?$/.test(does)) return { type: 'start', id, reason: 'It is needed now.' }
  if (/waits?$/.test(does)) return { type: 'update', id, wording: {}, waitsFor }
  if (/moves?$/.test(does)) return { type: 'update', id, wording: {}, before }
  if (/inserts?$/.test(does))
    return { type: 'plan', id: id.replace(/\.\d+$/, ''), children: leaves(1, 'Inserted'), before: id }
  if (does === 'plan') return { type: 'plan', id, children: leaves(count, 'Added', check) }
  if (does === 'update') return { type: 'update', id, wording: check === undefined ? { detail: 'New' } : { check } }
  if (does === 'drop' || does === 'person drops') return { type: 'drop', id, reason: 'Not needed.' }
  return { type: 'done', id, result: 'It works.', checkMet: !checkFails }
}
