/** Reads whichever of the files it cannot see, and writes the sum of their rates once it sees them all. */

import { call, together } from '../../../scripts/dsh/script.ts'
import { randomFrom } from '../random.ts'
import { codeOf, rangesOf, type Job, type Worker } from './job.ts'
import { pathOf } from './view.ts'

const REPORT = 'report.txt'

const surveyor: Worker = ({ orders, files }, [from, to]) => {
  if (files.has(pathOf(REPORT))) return undefined
  const paths = orders.slice(from, to + 1)
  const unseen = paths
    .filter((path) => !files.has(pathOf(path)))
    .slice(0, Number(/(\d+) at a time/.exec(orders[0])![1]))
  if (unseen.length > 0) return together(...unseen.map((path) => call('read', { file_path: path })))
  if (paths.length < orders.length - 1) return undefined
  const rates = paths.map((path) => Number(/rate is (\d+)/.exec(files.get(pathOf(path))!)![1]))
  return call('write', { file_path: REPORT, content: `${rates.reduce((sum, rate) => sum + rate)}` })
}

/** With a `stage`, a plan first looks at that many files in each task, and needs them all in its last. */
export function surveyJob(seed: number, { count, size, batch = 1, stage = 0 }): Job {
  const random = randomFrom(seed)
  const rates = Array.from({ length: count }, () => Math.floor(random() * 1000))
  const files = Object.fromEntries(
    rates.map((rate, at) => [
      `src/area-${at}.ts`,
      `${codeOf(`area${at}`, size * (0.25 + 1.5 * random()))}\n  // The rate is ${rate}.`,
    ]),
  )
  return {
    worker: surveyor,
    orders: [`Read these files, ${batch} at a time, and write down the sum of their rates.`, ...Object.keys(files)],
    tasks: [...(stage ? rangesOf(count, stage) : []), [1, count]],
    files,
    changed: { [REPORT]: `${rates.reduce((sum, rate) => sum + rate)}` },
  }
}
