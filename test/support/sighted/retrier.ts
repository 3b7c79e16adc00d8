/** Builds targets. It runs the first command that it does not see has failed, and after a failure follows a trail of logs. */

import { call } from '../../../scripts/dsh/script.ts'
import { randomFrom } from '../random.ts'
import { codeOf, rangesOf, type Job, type Worker } from './job.ts'
import { pathOf, type View } from './view.ts'

const hasFailed = ({ calls, notes }: View, command: string): boolean =>
  calls.some(({ args, failed }) => args.command === command && failed) ||
  notes.some((line) => line.includes(command) && /fail|exit/i.test(line))

const retrier: Worker = (view, [from, to]) => {
  const last = view.calls.findLast(({ args }) => /target-\d/.test(args.command ?? args.file_path))
  const [, trail] = /See (\S+)\.$/m.exec(last?.result ?? '') ?? []
  if (trail) return call('read', { file_path: trail })
  // It is at the target of its latest call, or past it if that call built it.
  const at = last ? Number(/target-(\d+)/.exec(last.args.command ?? last.args.file_path)![1]) : 0
  const target = Math.max(from, last?.result.startsWith('Built') ? at + 1 : at)
  if (target > to) return undefined
  const command = view.orders[target].split(' or ').find((each) => !hasFailed(view, each))
  return command ? call('bash', { command }) : undefined
}

/** Of each target's `ways`, only the last works. A trail has about `trail` logs. */
export function retryJob(seed: number, { targets, ways, trail, size = 3000 }): Job {
  const random = randomFrom(seed)
  const numbers = (length: number) => Array.from({ length }, (_, at) => at + 1)
  const logOf = (target, way, page) => `logs/target-${target}/way-${way}-page-${page}.txt`
  const files = {}
  for (const target of numbers(targets)) {
    for (const way of numbers(ways - 1)) {
      const pages = numbers(Math.ceil(trail * (0.5 + random())))
      for (const page of pages) {
        const next = page < pages.length ? `See ${logOf(target, way, page + 1)}.` : 'There is no cure.'
        files[logOf(target, way, page)] = `${codeOf(`way${way}Page${page}`, size)}\n${next}`
      }
    }
  }
  const commandsOf = (target) => numbers(ways).map((way) => `make target-${target} WAY=${way}`)
  return {
    worker: retrier,
    orders: [
      'Build each of these, in the first way that works.',
      ...numbers(targets).map((target) => commandsOf(target).join(' or ')),
    ],
    tasks: rangesOf(targets, 1),
    files,
    changed: Object.fromEntries(numbers(targets).map((target) => [`out/${target}`, 'built'])),
    shell(command, disk) {
      const [, target, way] = /target-(\d+) WAY=(\d+)/.exec(command)!.map(Number)
      if (way < ways) return `error: way ${way} lacks a compiler\nSee ${logOf(target, way, 1)}.\n[exit code: 2]`
      disk.set(pathOf(`out/${target}`), 'built')
      return 'Built.'
    },
  }
}
