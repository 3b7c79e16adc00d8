/** `npm run bench:recall`: how long recall takes on 100 MB of folded output, for the hardest kinds of query. */

import { globSync, readFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { join, resolve } from 'node:path'
import { call, create, done, tasksOf, together } from '../../../scripts/dsh/script.ts'
import { Host } from '../../support/host.ts'
import { progress, table } from '../table.ts'

const TOTAL = 100_000_000
const OUTPUT_SIZES = [4_000, 50_000, 10_000_000]
const CALLS_PER_RESPONSE = 100
const ROOT = resolve(import.meta.dirname, '../../..')

const QUERIES = {
  'One name': 'E_NEEDLE_4417',
  'A typo': 'E_NEELDE_4417',
  'Twelve names, all absent':
    'sessionTally treeWarden retryBudget E_QUOTA_9 loadShards isStaleRow maxLatency toInvoice on_refund nodeLedger entryToll checkSieve',
  'Twelve short words, all absent': 'terso esten intal reast sento nosta tinet orest staen erint alset conet',
  'Twelve common words': 'const return import export function type node text session result tree call',
  'Twelve parts of words': 'onst etur mpor xpor unctio ype ode ext essio esul ree ypescrip',
  'Alternative phrases': 'const return node|import tree call|export text type|function session result',
  'A question': 'what was the reason that the session failed with ECONNREFUSED after the restart?',
  'A question in Chinese': '为什么数据库连接池在重启之后耗尽了，错误的原因是什么？',
}

/** This project's own code and pages, which have English, Chinese and symbols. */
const corpus = globSync(['{src,machines}/**/*.ts', 'docs/**/*.md', 'README*.md'], { cwd: ROOT })
  .toSorted()
  .map((file) => readFileSync(join(ROOT, file), 'utf8'))
  .join('\n')

function outputOf({ at, size }): string {
  const from = (at * size) % corpus.length
  const text = corpus.repeat(Math.ceil((from + size) / corpus.length)).slice(from, from + size)
  return `${text}${at === 0 ? QUERIES['One name'] : ''}`.toWellFormed()
}

/** Milliseconds of CPU time for each query, the first time that it is asked. */
async function timeQueries(size: number): Promise<number[]> {
  const host = await new Host({ tools: { show: outputOf }, invariants: false, meter: false }).boot()
  host.model.onRequest = () => {}
  const chat = await host.open()
  const shows = Array.from({ length: TOTAL / size }, (_, at) => call('show', { at, size }))
  const responses = Map.groupBy(shows, (_, at) => Math.floor(at / CALLS_PER_RESPONSE)).values()
  await chat.say('Start.', [create(tasksOf(1)), ...responses.map((calls) => together(...calls)), done('g1.1.1')])
  const times: number[] = []
  for (const [kind, query] of Object.entries(QUERIES)) {
    const { signal } = new AbortController()
    const exec = { callId: 'probe', name: 'tree_task_recall', arguments: { query }, agent: chat.agent, signal }
    const before = process.cpuUsage()
    const { content, isError } = await host.ctx.tools.execute(exec)
    const { user, system } = process.cpuUsage(before)
    if (isError || (query.startsWith('E_NEE') && !content[0].text.includes(QUERIES['One name'])))
      throw new Error(`${kind} was not answered: ${content[0].text}`)
    times.push((user + system) / 1000)
  }
  await host.close()
  return times
}

const columns: number[][] = []
for (const size of OUTPUT_SIZES) {
  progress(`Folding outputs of ${size} characters`)
  columns.push(await timeQueries(size))
}
progress('')
console.log(`Milliseconds of CPU time. Node ${process.versions.node}, ${cpus()[0]?.model ?? 'unknown CPU'}.

${table(
  ['Query', ...OUTPUT_SIZES.map((size) => `${(TOTAL / size).toLocaleString('en-US')} outputs`)],
  Object.keys(QUERIES).map((kind, row) => [kind, ...columns.map((times) => times[row].toFixed(0))]),
)}`)
