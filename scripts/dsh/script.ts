/** The replies that a scripted model can be told to give. */

export interface ScriptedCall {
  /** For the real dsh. Without it, the call gets a new one. */
  id?: string
  name: string
  /** Sent as JSON; a string is sent as it is. */
  args: unknown
}

export interface Reply {
  text?: string
  reasoning?: string
  calls?: ScriptedCall[]
  /** Ends the response at the token limit. */
  truncated?: boolean
  /** Fails the request with this provider error code. The real dsh retries after `SERVER`. */
  error?: string
}

/** A reply, or a function that gets the request and may wait before it gives one. */
export type Turn = Reply | ((request) => Reply | Promise<Reply>)

export const say = (text): Reply => ({ text })
export const call = (name, args = {} as unknown): Reply => ({ calls: [{ name, args }] })

/** One response with the calls of several. */
export const together = (...replies): Reply => ({ calls: replies.flatMap((reply) => reply.calls) })

/** One Code Mode program that makes the calls of these replies in turn, and returns what each gave or threw. */
export function program(...replies): Reply {
  const steps = together(...replies).calls.map(
    ({ name, args }) => `out.push(await tools.${name}(${JSON.stringify(args)}).catch((error) => error.message))`,
  )
  return call('run_code', { code: `const out = []\n${steps.join('\n')}\nreturn out`, description: 'Run calls' })
}

/** A program that starts all its calls before it waits for any. */
export function allAtOnce(...replies): Reply {
  const calls = together(...replies).calls.map(({ name, args }) => `tools.${name}(${JSON.stringify(args)})`)
  const code = `return Promise.all([${calls.join(', ')}].map((each) => each.catch((error) => error.message)))`
  return call('run_code', { code, description: 'Run calls' })
}

export const create = (tasks, more = {}) => call('tree_task_create', { title: 'Goal', tasks, ...more })
export const plan = (parentId, children, before?) => call('tree_task_plan', { parentId, children, before })
export const start = (id, reason?) => call('tree_task_start', { id, reason })
export const done = (id, result = `result of ${id};`) => call('tree_task_done', { id, result })
export const drop = (id, reason?) => call('tree_task_drop', { id, reason })
export const update = (id, wording) => call('tree_task_update', { id, ...wording })
export const note = (text, id?) => call('tree_task_note', { text, id })
export const status = (id?) => call('tree_task_status', { id })
export const recall = (args) => call('tree_task_recall', args)

/** A call whose reply, and only its reply, holds `<<tag>>`, padded to `size` characters. */
export const work = (tag, size = 2000) => call('work', { tag, size })

/** Tasks for `create`, from the number of steps in each. */
export const tasksOf = (...stepCounts) =>
  stepCounts.map((steps, task) => ({
    title: `Task ${task + 1}`,
    steps: Array.from({ length: steps }, (_, step) => ({ title: `Step ${task + 1}.${step + 1}` })),
  }))
