/** Plays the sample job in the real dsh with the plugin and without it, and compares the requests. */

import { setTimeout } from 'node:timers/promises'
import { subjectOf } from '../../src/host/work-tools.ts'
import type { Reply, Turn } from '../dsh/script.ts'
import { Home, ModelServer, succeeded, tokensOf, type Running } from '../dsh/index.ts'
import { chart } from './chart.ts'
import { LEGEND, Narrator } from './narrator.ts'
import { dim, heading, print } from './print.ts'
import { copySample, PLAIN_REPLIES, SAMPLE_REPLIES, SAMPLE_TASK, sampleScript } from './sample.ts'
import { showViewer, watch } from './watch.ts'

/** With the inspector on: the time to open the viewer, and the time to take in each reply. */
const LEAD_IN_MS = 10_000
const PAUSE_MS = 2000

function labelOf({ calls: [first] = [] }: Reply): string {
  if (!first) return 'the answer'
  const subject = subjectOf({ id: '', name: first.name, input: first.args })
  return `${first.name.replace('tree_task_', '')} ${subject}`
}

/** Runs the sample, and returns the answer and the tokens of each request that the model received. */
async function play(home: Home, script: Turn[], run: (env: NodeJS.ProcessEnv) => Running) {
  copySample(home.workspace)
  const model = await ModelServer.start(script)
  try {
    const { stdout } = await succeeded(run(model.env))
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
    'This is the real dsh with its real file tools, on a sample project in a scratch folder.',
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
  if (narrator.failures.length > 0) throw new Error(`The sample went wrong:\n${narrator.failures.join('\n')}`)
  print(`  ${withPlugin.answer}`, '', dim('Now the same file work, in a dsh without the plugin.'))

  const bare = await Home.create('headless', { plugin: false })
  const without = await play(bare, [...PLAIN_REPLIES], (env) => bare.start([SAMPLE_TASK], { env }))
  heading('Context per request, in tokens')
  const rows = SAMPLE_REPLIES.map((reply, index) => ({
    label: labelOf(reply),
    withPlugin: withPlugin.sizes[index],
    without: without.sizes[PLAIN_REPLIES.indexOf(reply)],
  }))
  print(
    ...chart(rows),
    '',
    dim('Measured from the requests of both runs, system prompt and tools included, at four characters a token.'),
    dim('Each move in the plan costs a request, and each fold shrinks all later ones, so long jobs gain most.'),
    '',
    'Next: npm start -- "your task" (needs DEEPSEEK_API_KEY), npm start -- --inspect, npm start -- --web',
  )
}
