/** The time that the host takes to resume a stored session, and that the plugin then takes to read it. */

import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Chat } from '../../support/chat.ts'
import { Host } from '../../support/host.ts'
import { heapInUse, heldByPlugin } from './heap.ts'
import { Samples } from './samples.ts'
import { cpuTime } from './stopwatch.ts'

/**
 * By the suffix of their figures. `All` adds the threads on which V8 compiles and collects in the background.
 * It is read first, because otherwise Linux gives a thread's time only as of its last tick.
 */
const CLOCKS = { All: () => cpuTime(), '': () => cpuTime(process.threadCpuUsage()) }

async function timeOf(job: () => unknown): Promise<Record<string, number>> {
  await heapInUse()
  const starts = Object.entries(CLOCKS).map(([name, clock]) => ({ name, clock, start: clock() }))
  await job()
  return Object.fromEntries(starts.map(({ name, clock, start }) => [name, clock() - start]))
}

/** Runs `job` in a host without the plugin. It has a copy of the stored sessions, since using one makes it grow. */
async function withHost(stored: string, job: (host: Host) => Promise<void>): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'task-tree-restart-'))
  cpSync(stored, root, { recursive: true })
  const host = await new Host({ root, config: null, invariants: false }).boot()
  try {
    await job(host)
  } finally {
    await host.close()
    rmSync(root, { recursive: true, force: true })
  }
}

async function timeRound(host: Host, id: string, samples: Samples): Promise<void> {
  // Loading the plugin may make it read the sessions that are there, so that is timed too, less a load with none.
  const load = await timeOf(() => host.mount({}))
  await host.mount(null)
  let chat!: Chat
  const resume = await timeOf(async () => (chat = new Chat(host, await host.resume(id))))
  const project = () => host.ctx.sessionProjections.snapshot(chat.session)
  project()
  const loaded = await timeOf(() => host.mount({}))
  // The first command makes the plugin read the log, and the second shows what the command itself takes.
  const [first, second] = [await timeOf(() => chat.command()), await timeOf(() => chat.command())]
  const panel = await timeOf(project)
  for (const by of Object.keys(CLOCKS)) {
    samples.add(`resume${by}`, resume[by])
    samples.add(`rebuild${by}`, loaded[by] - load[by] + first[by] - second[by])
    samples.add(`rebuildPanel${by}`, panel[by])
  }
  samples.add('bytes', await heldByPlugin(host))
}

/** Medians, in milliseconds of CPU time. */
export async function timeRestart(stored: string, id: string, rounds: number): Promise<Record<string, number>> {
  const samples = new Samples()
  for (let round = 0; round < rounds; round += 1) await withHost(stored, (host) => timeRound(host, id, samples))
  return samples.medians()
}
