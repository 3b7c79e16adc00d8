/** Seeded, made-up sessions, for a run without real ones. One in three keeps a todo list, as real ones do. */

import { randomFrom } from '../../support/random.ts'
import { filler } from './planners.ts'
import type { RecordedCall, Recording, Step, TodoItem } from './recording.ts'

interface File {
  path: string
  /** The functions that it declares, each with the number of the latest call that showed it. */
  names: { name: string; call: number }[]
}

const declaration = (name: string): string => `export function ${name}(input: Input): Output {`
const sourceOf = (name: string): string[] => [declaration(name), ...Array(8).fill(`  // ${filler(40)}`), '}']

/** A session that explores, works through a job, and then takes further requests; once or twice. */
export function syntheticRecording(seed: number): Recording {
  const random = randomFrom(seed)
  const upTo = (max: number): number => 1 + Math.floor(random() * max)
  /** Sizes are log-logistic: most are near the median, and a few are many times that. */
  const around = (median: number): number => Math.round(median * Math.min(20, (1 / random() - 1) ** 0.6)) + 1
  const records: Recording['records'] = []
  /** The file that was read last comes last. */
  const files: File[] = []
  const recentFile = (): File => files.at(-Math.min(files.length, Math.ceil(around(100) / 100)))!
  const nameIn = ({ names }: File) => names[upTo(names.length) - 1]
  let [calls, items] = [0, 0]

  function newFile(): File {
    const names = Array.from({ length: around(8) }, (_, index) => ({
      name: `do${files.length}Part${index}Of`,
      call: 0,
    }))
    return { path: `/home/me/project/src/module-${files.length}.ts`, names }
  }

  function read(): RecordedCall {
    const file = files.length === 0 || random() < 0.7 ? newFile() : files.splice(upTo(files.length) - 1, 1)[0]
    files.push(file)
    for (const each of file.names) each.call = calls
    const lines = file.names.flatMap(({ name }) => sourceOf(name)).map((line, index) => `${index + 1}\t${line}`)
    return { name: 'read', args: { file_path: file.path }, result: lines.join('\n') }
  }

  function edit(needs: NonNullable<Step['needs']>): RecordedCall {
    const file = recentFile()
    const [line, used] = [declaration(nameIn(file).name), nameIn(recentFile())]
    needs.push({ ...used })
    const change = `${line}\n  ${used.name}(input) // ${filler(around(600))}`
    const args = { file_path: file.path, old_string: line, new_string: change }
    return { name: 'edit', args, result: `The file ${file.path} has been updated.`, lines: [line] }
  }

  function work(editing: number, needs: NonNullable<Step['needs']>): RecordedCall {
    calls += 1
    const kind = random()
    if (kind < editing && files.length > 0) return edit(needs)
    if (kind < editing + 0.3) return read()
    const [error, output] = [random() < 0.1, filler(around(500))]
    const result = error ? `Exit code 1\nerror: job ${calls} failed\n${output}` : output
    return { name: 'bash', args: { command: filler(around(120), `make job-${calls}`) }, result, error }
  }

  function step(more: Partial<Step>, said = 60): void {
    records.push({ t: 'step', text: filler(around(said)), reasoning: filler(around(100)), calls: [], ...more })
  }

  function steps(count: number, editing: number): void {
    for (let made = 0; made < count; made += 1) {
      const needs = []
      // An edit relies on earlier responses alone, so only a response's first call may be one.
      const length = random() < 0.15 ? 1 + upTo(2) : 1
      step({ calls: Array.from({ length }, (_, index) => work(index === 0 ? editing : 0, needs)), needs })
    }
  }

  function turn(job: () => void): void {
    records.push({ t: 'user', text: filler(around(300), `Request ${records.length}:`) })
    job()
    step({}, 900)
  }

  function job(): void {
    steps(upTo(20), 0)
    const ids = Array.from({ length: 2 + upTo(5) }, () => (items += 1))
    for (let finished = 0; finished <= ids.length; finished += 1) {
      const itemOf = (id: number, index: number): TodoItem => ({
        id,
        title: filler(50, `Item ${id}`),
        status: index < finished ? 'completed' : index > finished ? 'pending' : 'in_progress',
      })
      if (seed % 3 === 1) step({ todo: ids.map(itemOf) })
      if (finished < ids.length) steps(around(4), 0.3)
    }
  }

  for (let jobs = upTo(2); jobs > 0; jobs -= 1) {
    turn(job)
    for (let more = upTo(4); more > 0; more -= 1) turn(() => steps(around(4), 0.25))
  }
  return { name: `synthetic-${seed}`, records }
}

export const syntheticRecordings = (count = 12): Recording[] =>
  Array.from({ length: count }, (_, index) => syntheticRecording(index + 1))
