/** The two ways in which a replayed model writes its todo list down. */

import { LIMITS } from '../../../src/protocol/contract.ts'
import { create, done, drop, plan, status, together } from '../../../scripts/dsh/script.ts'
import { filler, type SizedCall } from './filler.ts'
import type { TodoItem } from './trace.ts'

export interface Planner {
  /** The calls that record a new state of the list. */
  write(items: TodoItem[]): SizedCall[]
  /** The calls of a request that the planner needs for itself now, if it needs one. */
  owed(): SizedCall[] | undefined
}

const DETAIL = 1600
const RESULT = 400
const GOAL_TITLE = 60
/** The length of the reply of the host's `todo_write`. */
const TODO_REPLY = 'Updated todo list: 1 pending, 1 in progress, 1 completed.'.length

export const todoPlanner = (): Planner => ({
  write(items) {
    const todos = items.map(({ chars, status }) => ({ content: filler(chars), status }))
    return [{ name: 'todo_write', args: { todos }, result: TODO_REPLY }]
  },
  owed: () => undefined,
})

const taskOf = ({ id, chars }: TodoItem) => ({ title: filler(Math.min(Math.max(chars, 1), LIMITS.title), `${id}`) })
const finish = (id: string) => done(id, filler(RESULT, `Result of ${id}:`))

export function treePlanner(): Planner {
  let goals = 0
  let isOpen = false
  /** Every item that has had a task in the latest goal. */
  let known = new Set<TodoItem['id']>()
  /** The items still to do, and as many open tasks. Tasks close in order, whichever item was completed. */
  let waiting: TodoItem['id'][] = []
  let tasks: string[] = []
  let taskCount = 0

  function add(items: TodoItem[]) {
    for (const { id } of items) {
      known.add(id)
      waiting.push(id)
      tasks.push(`g${goals}.${(taskCount += 1)}`)
    }
    return items.map(taskOf)
  }

  function grow(items: TodoItem[]) {
    const added = items.filter(({ id }) => !known.has(id))
    if (added.length === 0) return []
    if (isOpen && added.length < items.length) return [plan(`g${goals}`, add(added))]
    ;[goals, isOpen, waiting, tasks, taskCount] = [goals + 1, true, [], [], 0]
    known = new Set(items.map(({ id }) => id))
    return [create(add(added), { title: filler(GOAL_TITLE, 'Goal'), detail: filler(DETAIL, 'Detail') })]
  }

  return {
    write(items) {
      const moves = grow(items)
      const statuses = new Map(items.map((item) => [item.id, item.status]))
      for (const id of waiting.filter((each) => !statuses.has(each))) {
        const rank = waiting.indexOf(id)
        waiting.splice(rank, 1)
        moves.push(drop(tasks.splice(rank, 1)[0]))
      }
      waiting = waiting.filter((id) => statuses.get(id) !== 'completed')
      moves.push(...tasks.splice(0, tasks.length - waiting.length).map(finish))
      return together(...(moves.length > 0 ? moves : [status()])).calls!
    },
    owed() {
      if (!isOpen || tasks.length > 0) return undefined
      isOpen = false
      return finish(`g${goals}`).calls
    },
  }
}
