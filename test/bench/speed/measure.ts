/** The time of each kind of step in one session shape. Each is a median, in milliseconds of CPU time. */

import { TOOLS } from '../../../src/protocol/contract.ts'
import type { Chat } from '../../support/chat.ts'
import { Host } from '../../support/host.ts'
import { recall, status, together, work } from '../../../scripts/dsh/script.ts'
import { sum } from '../context/ledger.ts'
import { Samples } from './samples.ts'
import { finish, midpointOf, WORK_CHARS, type Shape } from './sessions.ts'
import { Stopwatch, underWatch } from './stopwatch.ts'

const NODES_TIMED = 40
/** A timed node takes this many steps: work calls, and then its `done`. */
const STEPS_A_NODE = 5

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
