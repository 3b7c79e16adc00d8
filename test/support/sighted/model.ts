/** A model that is a pure function of its request: a worker, and perhaps a plan that tells it which range is next. */

import { call, create, done, say, status, type Reply } from '../../../scripts/dsh/script.ts'
import type { Range, Worker } from './job.ts'
import { viewOf, type View } from './view.ts'

export const FINISHED = 'The job is finished.'

const titleOf = ([from, to]: Range): string => `Parts ${from} to ${to}`

function withTree(worker: Worker, view: View, tasks: Range[]): Reply {
  if (!/\bg1\b/.test(view.text)) return create(tasks.map((range) => ({ title: titleOf(range) })))
  if (view.text.includes(FINISHED)) return say(FINISHED)
  const [, level, id, from, to] =
    [...view.text.matchAll(/Now: .*?(goal|task) (g[\d.]+) "(?:Parts (\d+) to (\d+))?/g)].at(-1) ?? []
  if (!id) return status()
  if (level === 'goal') return done(id, FINISHED)
  return worker(view, [Number(from), Number(to)]) ?? done(id, `Did parts ${from} to ${to}.`)
}

function withTodos(worker: Worker, view: View, tasks: Range[]): Reply {
  const write = (completed: number) =>
    call('todo_write', {
      todos: tasks.map((range, at) => ({ content: titleOf(range), status: at < completed ? 'completed' : 'pending' })),
    })
  const list = view.calls.findLast(({ name }) => name === 'todo_write')
  if (!list) return write(0)
  const next = list.args.todos.findIndex((todo) => todo.status === 'pending')
  return next < 0 ? say(FINISHED) : (worker(view, tasks[next]) ?? write(next + 1))
}

/** With `tasks` it plans: as a tree if it has the tools for one, and otherwise as a todo list. */
export const sightedModel =
  (worker: Worker, tasks?: Range[]) =>
  (request): Reply => {
    const view = viewOf(request)
    if (!tasks) return worker(view, [1, view.orders.length - 1]) ?? say(FINISHED)
    const hasTree = request.tools.some(({ name }) => name === 'tree_task_create')
    return (hasTree ? withTree : withTodos)(worker, view, tasks)
  }
