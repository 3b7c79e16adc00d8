/** What each move does to a plan, or why it is refused. Written from the specification and without the machines. */

import type { Draft } from '../../../machines/index.ts'
import { branchOf, depthOf, gateOf, isOpen, isReady, lineTo, onlyOnBranch, type Item, type Plan } from './plan.ts'

export interface Verdict {
  plan: Plan
  refusal?: { reason: string; id: string }
}

const isBlank = (text: string) => text.trim() === ''

const dropped = (item: Item, text, by, withParent = false): Item => ({
  ...item,
  waitsFor: '',
  children: item.children.map((child) => (child.closed ? child : dropped(child, '', by, true))),
  closed: { as: 'dropped', text, by, check: 'none' },
  withParent,
})

/** Open again, with all that was dropped along with it. */
const restored = (item: Item): Item => ({
  ...item,
  children: item.children.map((child) => (child.withParent ? restored(child) : child)),
  closed: null,
  withParent: false,
})

const started = (item: Item, reason): Item =>
  item.closed
    ? { ...restored(item), history: [...item.history, { ...item.closed, reopenedFor: reason }] }
    : { ...item, waitsFor: '' }

function fateOfCheck({ check, firstCheck }: Item, by) {
  if (!firstCheck) return 'none'
  if (!check) return 'removed'
  if (by === 'person') return 'overridden'
  return check === firstCheck ? 'passed' : 'changed'
}

function whyUnfinishable(item: Item, result: string) {
  if (item.children.some(isOpen)) return 'open-children'
  return isBlank(result) ? 'result-required' : undefined
}

const spanOf = (drafts: readonly Draft[] = []): number =>
  Math.max(0, ...drafts.map((draft) => 1 + spanOf(draft.children)))

/** A new item. Each draft that is said to be done but could not be goes into `faults`. */
function itemFrom(id, draft: Draft, faults): Item {
  const { title, detail = '', check = '', plannedCheck, waitsFor = '', history = [], closed } = draft
  const children = (draft.children ?? []).map((child, at) => itemFrom(`${id}.${child.number ?? at + 1}`, child, faults))
  const firstCheck = plannedCheck || check
  const item = { id, title, detail, check, firstCheck, waitsFor, children, closed: null, withParent: false, history }
  if (!closed) return item
  const reason = closed.as === 'done' && whyUnfinishable(item, closed.text)
  if (reason) faults.push({ reason, id })
  return { ...dropped(item, '', closed.by), closed }
}

function create({ goals }: Plan, { goal, by, replace }, faults): Item[] {
  const id = `g${goals.length + 1}`
  const open = goals.find(isOpen)
  if (open && !replace) faults.push({ reason: 'goal-open', id: open.id })
  if (spanOf([goal]) > 3) faults.push({ reason: 'too-deep', id })
  return [
    ...goals.map((old) => (old.closed ? old : dropped(old, `Replaced by ${id}.`, by))),
    itemFrom(id, goal, faults),
  ]
}

function putBefore(items: Item[], moved: Item[], beforeId?: string): Item[] {
  const rest = items.filter((item) => !moved.includes(item))
  const at = rest.findIndex(({ id }) => id === beforeId)
  return rest.toSpliced(at < 0 ? rest.length : at, 0, ...moved)
}

/** Puts an item ahead of every sibling that is ready, and moves it only if it is not there yet. */
function putFirst(items: Item[], id: string): Item[] {
  const first = items.find(isReady)!
  return first.id === id ? items : putBefore(items, [items.find((item) => item.id === id)!], first.id)
}

const isOpenIn = (items: Item[], id) => items.some((item) => item.id === id && isOpen(item))

/** What an open item becomes, or why it does not. */
function changed(plan: Plan, line: Item[], move, faults): Item | string {
  const item = line.at(-1)!
  switch (move.type) {
    case 'plan': {
      if (depthOf(item.id) + spanOf(move.children) > 3) return 'too-deep'
      if (move.before && !isOpenIn(item.children, move.before)) return 'not-a-child'
      const idAt = (index) => `${item.id}.${item.children.length + index + 1}`
      const added = move.children.map((draft, index) => itemFrom(idAt(index), draft, faults))
      return { ...item, children: putBefore(item.children, added, move.before) }
    }
    case 'update': {
      const { wording, waitsFor = item.waitsFor, before } = move
      if (before && (before === item.id || !isOpenIn(line.at(-2)?.children ?? [], before))) return 'not-a-sibling'
      const firstCheck = item.firstCheck || (wording.check ?? '')
      return { ...item, ...wording, firstCheck, waitsFor: isBlank(waitsFor) ? '' : waitsFor }
    }
    case 'drop':
      return dropped(item, move.reason, move.by)
    case 'done': {
      const byModel = move.by === 'model'
      if (byModel && !branchOf(plan).includes(item)) return 'not-current'
      const reason = whyUnfinishable(item, move.result)
      if (reason) return reason
      if (byModel && item.check && !move.checkMet) return 'check-unmet'
      const closed = { as: 'done', text: move.result, by: move.by, check: fateOfCheck(item, move.by) } as const
      return { ...item, waitsFor: '', closed }
    }
    default:
      throw new Error(`The rules know no move ${move.type}.`)
  }
}

/** An item whose wait ends does not take the turn: the sibling that has it moves ahead. */
function replaced(items: Item[], [old, ...below]: Item[], next: Item, branch: Item[], before?: string): Item[] {
  const item = below.length > 0 ? { ...old, children: replaced(old.children, below, next, branch, before) } : next
  const siblings = items.with(items.indexOf(old), item)
  if (before && below.length === 0) return putBefore(siblings, [item], before)
  const busy = items.find((each) => branch.includes(each))
  return busy && !isReady(old) && isReady(item) ? putFirst(siblings, busy.id) : siblings
}

function edit(plan: Plan, line: Item[], move, faults): Item[] {
  const { closed } = line.at(-1)!
  const next = closed ? `already-${closed.as}` : changed(plan, line, move, faults)
  if (typeof next !== 'string')
    return replaced(plan.goals, line, next, branchOf(plan), move.type === 'update' ? move.before : undefined)
  faults.push({ reason: next, id: move.id })
  return plan.goals
}

/** Starts an item and the first of `below`, which goes first among its children. With none left, it needs a ready one. */
function startedDown(item: Item, [next, ...below]: Item[], reason): Item {
  const own = started(item, reason)
  const child = next ?? (own.children.some(isReady) ? undefined : own.children.find(isOpen))
  if (!child) return own
  const children = own.children.map((each) => (each.id === child.id ? startedDown(child, below, reason) : each))
  return { ...own, children: putFirst(children, child.id) }
}

function start({ goals }: Plan, [goal, ...below]: Item[], { id, reason }, faults): Item[] {
  const open = goals.find(isOpen)
  if (open && open !== goal) faults.push({ reason: 'goal-open', id: open.id })
  if ((below.at(-1) ?? goal).closed && isBlank(reason)) faults.push({ reason: 'reason-required', id })
  return [...goals.filter((other) => other !== goal), startedDown(goal, below, reason)]
}

/** The plan after a move, or the same plan and the reason for refusing. */
export function judge(plan: Plan, move): Verdict {
  if (move.type === 'waiveGate') return { plan: gateOf(plan) ? { ...plan, waived: true } : plan }
  const faults = []
  const line = lineTo(plan, move.id ?? '')
  if (move.type !== 'create' && line.length === 0) return { plan, refusal: { reason: 'unknown-node', id: move.id } }
  const goals =
    move.type === 'create'
      ? create(plan, move, faults)
      : (move.type === 'start' ? start : edit)(plan, line, move, faults)
  if (faults.length > 0) return { plan, refusal: faults[0] }
  const branch = branchOf({ goals })
  const interrupted = [...plan.interrupted, ...onlyOnBranch(plan, { goals })].filter((id) => {
    const item = lineTo({ goals }, id).at(-1)!
    return isReady(item) && !branch.includes(item)
  })
  const current = branch.at(-1)
  const waived = Boolean(line.at(-1)?.closed) && current?.id === move.id && current!.children.length > 0
  return { plan: { goals, waived, interrupted } }
}
