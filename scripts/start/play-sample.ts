/** Plays the sample job in the real dsh with the plugin and without it, and compares the requests. */

import { setTimeout } from 'node:timers/promises'
import { subjectOf } from '../../src/host/work-tools.ts'
import { isOwnTool } from '../../src/protocol/contract.ts'
import { number } from '../../src/protocol/strings.ts'
import { totalsOf } from '../../src/state/meter.ts'
import { OWN_PROMPT_TOKENS } from '../../src/text/definitions.ts'
import type { Reply, Turn } from '../dsh/script.ts'
import { Home, ModelServer, start, succeeded, tokensOf, type Running } from '../dsh/index.ts'
import { copySample } from './bookshop.ts'
import { chart, sum } from './chart.ts'
import { LEGEND, Narrator } from './narrator.ts'
import { dim, heading, print } from './print.ts'
import { SAMPLE_ENV, SAMPLE_REPLIES, SAMPLE_TASK, sampleScript } from './sample.ts'
import { STOCK_REPLIES } from './stock.ts'
import { showViewer, watch } from './watch.ts'

/** With the inspector on: the time to open the viewer, and the time to take in each reply. */
const LEAD_IN_MS = 10_000
const PAUSE_MS = 2000

const NO_SANDBOX =
  'If DSH has no sandbox for shell commands here, install bubblewrap, or set DSH_PERMISSION_MODE=danger-full-access.'

function labelOf({ calls = [] }: Reply): string {
  const labels = calls.map(({ name, args }) =>
    isOwnTool(name)
      ? name.replace('tree_task_', '')
      : `${name} ${subjectOf({ id: '', name, input: args })}`.replace('bash ', ''),
  )
  return [...new Set(labels)].join(', ') || 'the answer'
}

/** Runs the sample, audits the work, and returns the answer and the tokens of each request that the model received. */
async function play(home: Home, script: Turn[], run: (env: NodeJS.ProcessEnv) => Running) {
  copySample(home.workspace)
  const model = await ModelServer.start(script)
  try {
    const { stdout } = await succeeded(run({ ...model.env, ...SAMPLE_ENV }))
    await succeeded(start(process.execPath, ['audit.js'], { cwd: home.workspace }))
    return { answer: stdout.trim().split('\n').at(-1) ?? '', sizes: model.requests.map(tokensOf) }
  } finally {
    await model.close()
  }
}

function slowScript(): Turn[] {
  const [, ...rest] = sampleScript({ pauseMs: PAUSE_MS })
  return [() => setTimeout(LEAD_IN_MS, SAMPLE_REPLIES[0]), ...rest]
}

export async function playSample({ inspect }: { inspect: boolean }): Promise<void> {
  print(
    'This is the real dsh with its real file and shell tools, on a sample project in a scratch folder.',
    'The model is scripted: its replies are fixed, no API key is used and no request leaves this machine.',
    dim('Installing the packed plugin into a scratch DSH home. The first time, this also downloads dsh.'),
  )
  const home = await Home.create('headless')
  heading(`Task: ${SAMPLE_TASK}`)
  print(`  ${LEGEND}`, '')
  const narrator = new Narrator()
  const withPlugin = await play(home, inspect ? slowScript() : sampleScript(), (env) => {
    const running = watch(home, SAMPLE_TASK, { config: { enabled: true, inspect }, env }, narrator)
    if (inspect) showViewer(running, `The sample starts in ${LEAD_IN_MS / 1000} seconds.`)
    return running
  })
  if (narrator.failures.length > 0)
    throw new Error(['The sample went wrong:', ...narrator.failures, NO_SANDBOX].join('\n'))
  print(
    `  ${withPlugin.answer}`,
    '',
    dim('Now the same work in a dsh without the plugin, where the model keeps a todo list.'),
  )

  const bare = await Home.create('headless', { plugin: false })
  const without = await play(bare, [...STOCK_REPLIES], (env) => bare.start([SAMPLE_TASK], { env }))
  heading('Context per request, in tokens')
  const rows = SAMPLE_REPLIES.map((reply, index) => ({
    label: labelOf(reply),
    withPlugin: withPlugin.sizes[index],
    without: without.sizes[index],
  }))
  const [sent, stock] = [sum(withPlugin.sizes), sum(without.sizes)]
  const { saved } = totalsOf(narrator.state.meter, OWN_PROMPT_TOKENS)
  print(
    ...chart(rows),
    '',
    `  The plugin sent ${(sent / stock).toFixed(2)} of the tokens, which is ${number(stock - sent)} fewer.`,
    `  The bar and /task-tree stats see only the first run, without the todo list, and claim ${number(saved)}.`,
    '',
    dim('Measured from the requests of both runs, system prompt and tools included, at four characters a token.'),
    dim('Tokens are not cost: a provider charges less for those that it has cached. See docs/benchmarks.md.'),
    '',
    'Next: npm start -- "your task" (needs DEEPSEEK_API_KEY), npm start -- --inspect, npm start -- --web',
  )
}
