/** `npm run bench:continue`: how long finding yesterday's plan takes among 2,000 stored sessions. */

import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import { create, done, tasksOf, work } from '../../../scripts/dsh/script.ts'
import { Host } from '../../support/host.ts'
import { progress, table } from '../table.ts'

const SESSIONS = 2000
/** Sessions of the folder that were used after the one with the plan. */
const SINCE = 10
const RUNS = 5
const HERE = join(tmpdir(), 'folder-0')

/** The store as DSH ships it, compressed. */
const boot = (root) => new Host({ invariants: false, setup: (ctx) => ctx.plugin(Persistence, { root }) }).boot()

/** Every tenth session is a subagent's. Those, and all of other folders, hold an unfinished plan that must not show. */
async function fill(root: string, folders: number): Promise<void> {
  const host = await boot(root)
  async function played(...script) {
    const chat = await host.open()
    await chat.say('Work.', [...script, ...Array.from({ length: 20 }, (_, at) => work(at))])
    return chat.session
  }
  const planned = (title) => played(create(tasksOf(2, 2), { title }), done('g1.1.1'))
  const [plain, foreign] = [await played(), await planned('Foreign')]
  async function store(id, { header, events }, more) {
    await host.ctx.sessionPersistence.create({ ...header, id, ...more })
    await host.ctx.sessionPersistence.append(id, events)
  }
  for (let at = 0; at < SESSIONS - SINCE - 1; at++) {
    const cwd = join(tmpdir(), `folder-${at % folders}`)
    const child = Math.floor(at / folders) % 10 === 0 && { origin: 'subagent', delegationDepth: 1 }
    await store(`old-${at}`, child || cwd !== HERE ? foreign : plain, { cwd, ...child })
  }
  await store('wanted', await planned('Wanted'), { cwd: HERE })
  for (let at = 0; at < SINCE; at++) await store(`new-${at}`, plain, { cwd: HERE })
  await host.close()
}

async function timed(job): Promise<[wall: number, cpu: number]> {
  const [start, before] = [performance.now(), process.cpuUsage()]
  await job()
  const { user, system } = process.cpuUsage(before)
  return [performance.now() - start, (user + system) / 1000]
}

/** The status call in the first turn of a host that has just started, and for comparison the host's listing of all sessions. */
async function measure(root: string): Promise<number[]> {
  const host = await boot(root)
  const chat = await host.open({ meta: { cwd: HERE } })
  await chat.say('Hello.')
  await host.ctx.sessions.flush(chat.session)
  const { agent } = chat
  const { signal } = new AbortController()
  const status = await timed(async () => {
    const { content } = await host.ctx.tools.execute({
      callId: 'probe',
      name: 'tree_task_status',
      arguments: {},
      agent,
      signal,
    })
    if (content[0].text.match(/plan:\S+/g)?.join() !== 'plan:wanted') throw new Error(content[0].text)
  })
  const listing = await timed(() => host.ctx.sessionPersistence.list())
  await host.close()
  return [...status, ...listing]
}

const rows: string[][] = []
for (const folders of [1, 20]) {
  const root = mkdtempSync(join(tmpdir(), 'task-tree-'))
  progress(`Storing sessions in ${folders} folders`)
  await fill(root, folders)
  const runs: number[][] = []
  for (let run = 0; run < RUNS; run++) runs.push(await measure(root))
  rmSync(root, { recursive: true })
  const median = (column) => runs.map((run) => run[column]).toSorted((a, b) => a - b)[RUNS >> 1]
  rows.push([String(folders), ...[0, 1, 2, 3].map((column) => median(column).toFixed(0))])
}
progress('')
console.log(`Milliseconds, the median of ${RUNS}. Node ${process.versions.node}, ${cpus()[0]?.model ?? 'unknown CPU'}.

${table(['Folders', 'Status', 'Its CPU time', "The host's own listing", 'Its CPU time'], rows)}`)
