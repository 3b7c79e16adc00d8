/** The measurements of one session shape. Each is a median, in milliseconds of CPU time. */

import { TOOLS } from '../../../src/protocol/contract.ts'
import { Chat } from '../../support/chat.ts'
import { Host } from '../../support/host.ts'
import { recall, status, together, work } from '../../../scripts/dsh/script.ts'
import { sum } from '../context/ledger.ts'
import { heapInUse, heldByPlugin } from './heap.ts'
import { finish, midpointOf, WORK_CHARS, type Shape } from './sessions.ts'
import { cpuTime, Stopwatch, underWatch } from './stopwatch.ts'

const NODES_TIMED = 40
const RESTARTS = 7
/** A timed node takes this many steps: work calls, and then its `done`. */
const STEPS_A_NODE = 5

class Samples {
  readonly #values = new Map<string, number[]>()

  add(name: string, value: number | undefined): void {
    if (value === undefined) throw new Error(`Nothing was timed for "${name}".`)
    this.#values.set(name, [...(this.#values.get(name) ?? []), value])
  }

  medians(): Record<string, number> {
    const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]
    return Object.fromEntries([...this.#values].map(([name, values]) => [name, median(values)]))
  }
}

/** Works through one node. A lap ends at each request, so it holds one step's call and the pre-step after it. */
async function timeNode(chat: Chat, id: string, watch: Stopwatch, samples: Samples): Promise<void> {
  const laps: Map<string, number>[] = []
  const lapped = (reply) => () => (laps.push(watch.lap()), reply)
  const steps = [...Array.from({ length: STEPS_A_NODE - 1 }, () => work(id, WORK_CHARS)), finish(id)]
  await chat.say('Go on.', [...steps, { text: 'Done.' }].map(lapped))
  const timed = laps.slice(1)
  const mean = (time: (lap: Map<string, number>) => number): number => sum(timed.map(time)) / timed.length
  samples.add(
    'step',
    mean((lap) => sum([...lap.values()])),
  )
  samples.add(
    'panel',
    mean((lap) => lap.get('panel') ?? 0),
  )
  samples.add('gate', timed[1].get('gate'))
  samples.add('idle', timed[1].get('pre-step'))
  samples.add('fold', timed.at(-1)!.get('pre-step'))
  samples.add('done', timed.at(-1)!.get(TOOLS.done))
}

async function timeReports(chat: Chat, watch: Stopwatch, samples: Samples): Promise<void> {
  watch.lap()
  await chat.say('Look.', [together(status(), recall({ query: 'Result g1.1' }))])
  await chat.command()
  const lap = watch.lap()
  samples.add('status', lap.get(TOOLS.status))
  samples.add('recall', lap.get(TOOLS.recall))
  samples.add('command', lap.get('command'))
}

/** Goes on from the recorded log, in as many forks as it takes, with a web page listening to the panel's views. */
export async function timeSteps(shape: Shape, seed): Promise<Record<string, number>> {
  const [watch, samples] = [new Stopwatch(), new Samples()]
  const host = await new Host(underWatch(watch)).boot()
  host.model.onRequest = () => {}
  host.ctx.sessionProjections.onChanged(() => {})
  const { task, step: first } = midpointOf(shape)
  const nodes = Math.min(5, shape.steps - first + 1)
  for (let timed = 0; timed < NODES_TIMED; timed += nodes) {
    const chat = await host.open({ seed })
    await chat.command()
    for (let step = first; step < first + nodes; step += 1) await timeNode(chat, `g1.${task}.${step}`, watch, samples)
    await timeReports(chat, watch, samples)
    await host.chats.pop()!.handle.dispose()
  }
  await host.close()
  if (host.warnings.length > 0) throw new Error(host.warnings[0])
  return samples.medians()
}

async function timeOf(job: () => unknown): Promise<number> {
  await heapInUse()
  const start = cpuTime()
  await job()
  return cpuTime() - start
}

/** Has a host without the plugin resume a stored session, then loads the plugin and makes it read that log. */
export async function timeRestart(root: string, id: string): Promise<Record<string, number>> {
  const samples = new Samples()
  for (let round = 0; round < RESTARTS; round += 1) {
    const host = await new Host({ root, config: null, invariants: false }).boot()
    // Loading the plugin may make it read the sessions that are there, so that is timed too, less a load with none.
    const load = await timeOf(() => host.mount({}))
    await host.mount(null)
    let chat!: Chat
    samples.add('resume', await timeOf(async () => (chat = new Chat(host, await host.resume(id)))))
    const project = () => host.ctx.sessionProjections.snapshot(chat.session)
    project()
    const loaded = await timeOf(() => host.mount({}))
    // The first command makes the plugin read the log, and the second shows what the command itself takes.
    const [first, second] = [await timeOf(() => chat.command()), await timeOf(() => chat.command())]
    samples.add('rebuild', loaded - load + first - second)
    samples.add('rebuildPanel', await timeOf(project))
    samples.add('bytes', await heldByPlugin(host))
    await host.close()
  }
  return samples.medians()
}
