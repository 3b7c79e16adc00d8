/** `npm run bench:steps`: the plugin's own CPU time for each request of one long session of reads, edits and turns. */

import { cpus } from 'node:os'
import { sum } from '../context/ledger.ts'
import { stepsOf, type Recording } from '../context/recording.ts'
import { replay } from '../context/replay.ts'
import { syntheticRecording } from '../context/synthetic.ts'
import { progress, table } from '../table.ts'
import { Stopwatch, underWatch } from './stopwatch.ts'

const REQUESTS = 5000
const STRETCHES = [100, 1000, 2500, 4500]
const LENGTH = 500

/** Synthetic sessions end to end. Their `needs` number the calls of each alone, so they are left out. */
function longRecording(requests: number): Recording {
  const recording: Recording = { name: 'long', records: [] }
  for (let seed = 1; stepsOf(recording).length < requests; seed += 1)
    recording.records.push(...syntheticRecording(seed).records.map((record) => ({ ...record, needs: [] })))
  return recording
}

async function timeRequests(requests: number) {
  const watch = new Stopwatch()
  const steps: { time: number; rewritten: boolean; messages: number }[] = []
  let before: unknown[] = []
  await replay(
    longRecording(requests),
    { name: 'timed', plans: true, setup: underWatch(watch).setup },
    ({ messages }) => {
      const rewritten = messages[before.length - 1]?.id !== before.at(-1)
      steps.push({ time: sum([...watch.lap().values()]), rewritten, messages: messages.length })
      before = messages.map(({ id }) => id)
    },
  )
  return steps
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]

progress('Warming up')
await timeRequests(LENGTH)
progress(`Replaying ${REQUESTS} requests`)
const steps = await timeRequests(REQUESTS)
progress('')

const stretches = STRETCHES.map((from) => steps.slice(from, from + LENGTH))
const timeOf = (rewritten: boolean) => (stretch: typeof steps) =>
  median(stretch.filter((step) => step.rewritten === rewritten).map(({ time }) => time)).toFixed(2)
console.log(`Milliseconds of CPU time, medians. Node ${process.versions.node}, ${cpus()[0]?.model ?? 'unknown CPU'}.

${table(
  ['Requests', ...STRETCHES.map((from) => `${from} to ${from + LENGTH}`)],
  [
    ['Messages in a request', ...stretches.map((stretch) => String(median(stretch.map(({ messages }) => messages))))],
    ['A step with no fold or trim', ...stretches.map(timeOf(false))],
    ['A step with one', ...stretches.map(timeOf(true))],
  ],
)}`)
