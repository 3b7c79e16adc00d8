/** `npm run eval`: plays the jobs with and without the plugin, against the user's endpoint and within a budget. */

import { createInterface } from 'node:readline/promises'
import { exitOnSignal } from '../dsh/index.ts'
import { harmless } from '../start/print.ts'
import { loadJob } from './jobs.ts'
import { readEndpoint, readOptions, USAGE } from './options.ts'
import { runJob, type Run } from './run.ts'
import { dollars, resultOf, tableOf } from './table.ts'
import { costOf, type Usage } from './usage.ts'

/** A guess at one run: 100 requests of 40,000 tokens, each answered with 1,000. */
const guess = (cached: number): Usage => ({ hit: 4_000_000 * cached, miss: 4_000_000 * (1 - cached), output: 100_000 })

async function agrees(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new Error('Nothing was sent. Add --yes to start without a terminal.')
  const terminal = createInterface(process.stdin, process.stdout)
  const answer = await terminal.question('Start? [y/N] ')
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}

async function main(): Promise<void> {
  const { names, arms, budget, prices, version, yes, help } = readOptions()
  if (help) return console.log(USAGE)
  const jobs = await Promise.all(names.map(loadJob))
  const endpoint = readEndpoint(version)
  const planned = jobs.flatMap((job) => arms.map((arm) => ({ job, arm })))
  const [likely, uncached] = [0.9, 0].map((cached) => dollars(planned.length * costOf(guess(cached), prices)))
  console.log(`Runs: ${planned.length}, in DSH ${version.name}, with your DEEPSEEK_API_KEY and endpoint.
This may cost about ${likely}, or ${uncached} if nothing is cached. It stops at ${dollars(budget)}.
A million tokens are taken to cost $${prices.hit} cached, $${prices.miss} uncached and $${prices.output} as output (--prices).`)
  if (!yes && !(await agrees())) return

  const runs: Run[] = []
  let spent = 0
  for (const { job, arm } of planned) {
    process.stdout.write(`\n${job.name}, ${arm}: `)
    const run = await runJob(job, arm, version, { ...endpoint, prices, budget: budget - spent })
    runs.push(run)
    spent += costOf(run.usage, prices)
    const remarks = run.halt ? [harmless(run.halt.reason)] : run.failed.map((name) => `Failed: ${name}`)
    console.log([`${resultOf(run)} (${dollars(spent)} so far)`, ...remarks].join('\n  '))
    if (run.halt) process.exitCode = 1
    if (run.halt?.all) break
  }
  console.log(`\n${tableOf(runs, arms.length, prices)}`)
}

exitOnSignal()
await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
