/** Times each kind of move through `stepTree` alone, in a plan of 100 nodes and in one of 10,000. */

import { emptyTree, stepTree, type Tree, type TreeEvent } from '../../../machines/index.ts'
import { table } from '../table.ts'
import { midpointOf } from './sessions.ts'
import { cpuTime } from './stopwatch.ts'

const SHAPES = { '100 nodes': { tasks: 9, steps: 10 }, '10,000 nodes': { tasks: 99, steps: 100 } }
const [ROUNDS, REPEATS] = [15, 5000]

const by = 'model'
const finish = (id): TreeEvent => ({ type: 'done', id, result: 'Done.', by, checkMet: true })

/** A plan that is half done, and whose ids are out of place: a step was put first in each task, and a task in the goal. */
function halfDone({ tasks, steps }) {
  const rotated = (length, draft) => Array.from({ length }, (_, at) => ({ ...draft, number: at || length }))
  const goal = {
    title: 'Goal',
    children: rotated(tasks, { title: 'Task', children: rotated(steps, { title: 'Step' }) }),
  }
  let { tree } = stepTree(emptyTree, { type: 'create', goal, by })
  const now = midpointOf({ tasks, steps, calls: 0 })
  const plan = tree.goal!.children
  const finished = plan.slice(0, now.task - 1).flatMap((task) => [...task.children, task])
  const task = plan[now.task - 1]
  for (const { id } of [...finished, ...task.children.slice(0, now.step - 1)]) tree = stepTree(tree, finish(id)).tree
  const [id, last] = [task.children[now.step - 1].id, task.children.at(-1)!.id]
  const moves: Record<string, TreeEvent> = {
    Finish: finish(id),
    Insert: { type: 'plan', id: task.id, children: [{ title: 'Fix' }], before: id },
    Move: { type: 'update', id: last, wording: {}, before: id },
    Wait: { type: 'update', id, wording: {}, waitsFor: 'Rain' },
    Start: { type: 'start', id: plan.at(-1)!.children.at(-1)!.id, reason: '', by },
    Reopen: { type: 'start', id: finished[0].id, reason: 'Wrong.', by },
  }
  return { tree, moves }
}

function microseconds(tree: Tree, move: TreeEvent): number {
  const start = cpuTime()
  for (let repeat = 0; repeat < REPEATS; repeat += 1) if (stepTree(tree, move).refusal) throw new Error('Refused.')
  return ((cpuTime() - start) * 1000) / REPEATS
}

const plans = Object.values(SHAPES).map(halfDone)
const rows = Object.keys(plans[0].moves).map((name) => {
  const rounds = Array.from({ length: ROUNDS }, () => plans.map(({ tree, moves }) => microseconds(tree, moves[name])))
  const [small, large] = [0, 1].map((at) => rounds.map((round) => round[at]).toSorted((a, b) => a - b)[ROUNDS >> 1])
  return [name, small.toFixed(1), large.toFixed(1), (large / small).toFixed(2)]
})
console.log(`Microseconds of CPU time for one move, medians.\n\n${table(['', ...Object.keys(SHAPES), 'Ratio'], rows)}`)
