/** Long sessions for the speed benchmark, made by the real host. */

import { Host } from '../../support/host.ts'
import { create, done, tasksOf, work } from '../../../scripts/dsh/script.ts'

export interface Shape {
  tasks: number
  steps: number
  /** Work calls in each finished step, a response each. */
  calls: number
}

export const WORK_CHARS = 2000

/** The plan is half done: half of its tasks, and half of the current task's steps. */
export const midpointOf = ({ tasks, steps }: Shape) => ({ task: (tasks >> 1) + 1, step: (steps >> 1) + 1 })

export const finish = (id: string) => done(id, `Result of ${id}.`.padEnd(400, ' more'))

function* scriptOf(shape: Shape) {
  const now = midpointOf(shape)
  yield create(tasksOf(...Array.from({ length: shape.tasks }, () => shape.steps)))
  for (let task = 1; task <= now.task; task += 1) {
    for (let step = 1; step <= (task < now.task ? shape.steps : now.step - 1); step += 1) {
      const id = `g1.${task}.${step}`
      for (let call = 0; call < shape.calls; call += 1) yield work(`${id}/${call}`, WORK_CHARS)
      yield finish(id)
    }
    if (task < now.task) yield finish(`g1.${task}`)
  }
}

/** Plays a session to its midpoint, and stores it under `root` if that is given. */
export async function record(shape: Shape, root?: string) {
  const host = await new Host({ root, invariants: false }).boot()
  host.model.onRequest = () => {}
  const chat = await host.open()
  await chat.say('Start.', scriptOf(shape))
  const failed = chat.logged('tool/result').find(({ data }) => data.message.content[0].isError)
  if (failed || host.warnings.length > 0)
    throw new Error(`The session went wrong: ${JSON.stringify(failed ?? host.warnings)}`)
  const { events } = chat.session
  await host.close()
  return { id: chat.id, events }
}
