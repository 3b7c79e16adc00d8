/** The two ways in which a replayed model writes its todo list down. */

import { create, done, drop, plan, status, together, type ScriptedCall } from '../../../scripts/dsh/script.ts'
import type { TodoItem } from './recording.ts'

export interface Planner {
  /** The calls that record a new state of the list. */
  write(items: TodoItem[]): ScriptedCall[]
  /** The calls of a request that the planner needs for itself now, if it needs one. */
  owed(): ScriptedCall[] | undefined
}

const DETAIL = 1600
const RESULT = 600
const MAX_TITLE = 500

/** One line of `size` characters that begins with `label`, and holds no name that a session could need. */
export const filler = (size: number, label = ''): string => `${label} `.padEnd(size, 'lorem ipsum ').slice(0, size)

export const todoPlanner = (): Planner => ({
  write: (items) => [
    { name: 'todo_write', args: { todos: items.map(({ title, status }) => ({ content: title, status })) } },
  ],
  owed: () => undefined,
})

const taskOf = ({ title }: TodoItem) => ({ title: title.trim().slice(0, MAX_TITLE).toWellFormed() || 'Untitled' })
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
    const leaving = isOpen ? [drop(`g${goals}`)] : []
    ;[goals, isOpen, waiting, tasks, taskCount] = [goals + 1, true, [], [], 0]
    known = new Set(items.map(({ id }) => id))
    return [...leaving, create(add(added), { title: `Goal ${goals}`, detail: filler(DETAIL, 'Detail:') })]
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
