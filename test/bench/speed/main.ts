/** `npm run bench:speed`: the plugin's own CPU time and memory in the real DSH core, as plans and logs grow. */

import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { progress, table } from '../table.ts'
import { timeSteps } from './measure.ts'
import { timeRestart } from './restart.ts'
import { record, type Shape } from './sessions.ts'

/** The plan of 100 nodes comes twice: with logs of about 1,000 and 100,000 events. */
const SHAPES: Record<string, Shape> = {
  '10 nodes': { tasks: 3, steps: 2, calls: 1 },
  '100 nodes': { tasks: 9, steps: 10, calls: 1 },
  '1,000 nodes': { tasks: 27, steps: 36, calls: 1 },
  '10,000 nodes': { tasks: 99, steps: 100, calls: 1 },
  '100 nodes, long log': { tasks: 9, steps: 10, calls: 277 },
}

type Figures = Record<string, number>

const time = (name: string) => (figures: Figures) =>
  figures[name].toFixed(figures[name] < 0.1 ? 3 : figures[name] < 10 ? 2 : 0)

const share = (by: string) => (figures: Figures) =>
  ((figures[`rebuild${by}`] + figures[`rebuildPanel${by}`]) / figures[`resume${by}`]).toFixed(2)

const ROWS: Record<string, (figures: Figures) => string> = {
  'Events in the log': ({ events }) => events.toLocaleString('en-US'),
  'One step, all hooks together': time('step'),
  '… of which for the web panel': time('panel'),
  'Tool call (`done`)': time('done'),
  Gate: time('gate'),
  'Pre-step with nothing to fold': time('idle'),
  'Pre-step with a fold': time('fold'),
  Status: time('status'),
  'Recall by query': time('recall'),
  '`/task-tree`': time('command'),
  'Restart: the host resumes': time('resume'),
  'Restart: the plugin rebuilds its state': time('rebuild'),
  '… and the panel’s, with no stored view': time('rebuildPanel'),
  '… both as a share of the host’s time': share(''),
  '… the same with V8’s background threads': share('All'),
  'Memory held, MB': ({ bytes }) => (bytes / 1e6).toFixed(1),
}

async function measure(shape: Shape): Promise<Figures> {
  const root = mkdtempSync(join(tmpdir(), 'task-tree-speed-'))
  try {
    const { id, events } = await record(shape, root)
    // A short restart is the noisier.
    const restarts = events.length < 1000 ? 45 : 15
    return { events: events.length, ...(await timeSteps(shape, events)), ...(await timeRestart(root, id, restarts)) }
  } finally {
    rmSync(root, { recursive: true, force: true })
  }
}

// Otherwise the first shapes would pay for compiling the code.
progress('Warming up')
for (let round = 0; round < 2; round += 1) await measure(SHAPES['1,000 nodes'])

const results = new Map<string, Figures>()
for (const [name, shape] of Object.entries(SHAPES)) {
  progress(`[${results.size + 1}/${Object.keys(SHAPES).length}] ${name}`)
  results.set(name, await measure(shape))
}
progress('')

const rows = Object.entries(ROWS).map(([name, cell]) => [name, ...[...results.values()].map(cell)])
const growth = (from: string, to: string): string => (results.get(to)!.step / results.get(from)!.step).toFixed(2)
console.log(`Milliseconds of CPU time, medians. Node ${process.versions.node}, ${cpus()[0]?.model ?? 'unknown CPU'}.

${table(['', ...results.keys()], rows)}

A step at 10,000 nodes takes ${growth('100 nodes', '10,000 nodes')} times as long as at 100, and on the long log ${growth('100 nodes', '100 nodes, long log')} times as long as on the short one.`)
