/** `npm start`: reads the command line, and runs the sample, the user's task or the web UI. */

import { parseArgs } from 'node:util'
import { exitOnSignal } from '../dsh/index.ts'
import { playSample } from './play-sample.ts'
import { runTask } from './run-task.ts'
import { startWeb } from './web.ts'

const USAGE = `Usage:
  npm start                   play a sample job in the real dsh, with a scripted model
  npm start -- --inspect      play it slowly, with the state machines shown in a browser
  npm start -- --web          play it in dsh web, with the task tree panel
  npm start -- "a task"       run your own task in the current folder (needs DEEPSEEK_API_KEY; takes --inspect)`

const OPTIONS = {
  inspect: { type: 'boolean', default: false },
  web: { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const

function readCommandLine() {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true })
    const task = positionals.length > 0 ? positionals.join(' ') : undefined
    if (task?.trim() === '') throw new Error('The task is empty.')
    if (values.web && (task || values.inspect)) throw new Error('--web takes no task and no other option.')
    return { ...values, task }
  } catch (error) {
    throw new Error(`${(error as Error).message}\n\n${USAGE}`)
  }
}

async function main(): Promise<void> {
  const { task, inspect, web, help } = readCommandLine()
  if (help) return console.log(USAGE)
  exitOnSignal()
  if (web) await startWeb()
  else if (task) process.exitCode = await runTask(task, { inspect })
  else await playSample({ inspect })
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
