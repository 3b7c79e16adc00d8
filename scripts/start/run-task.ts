/** Runs the user's own task with their key and in their folder, but in a scratch DSH home. */

import { statsText } from '../../src/text/stats.ts'
import { Home } from '../dsh/index.ts'
import { LEGEND, Narrator } from './narrator.ts'
import { dim, harmless, heading, print } from './print.ts'
import { showViewer, watch } from './watch.ts'

/** What dsh takes from the user's environment: how to reach the model, and what its tools may do. */
const PASSED_ON = /^(DEEPSEEK_.*|DSH_PERMISSION_MODE|DSH_TOOLS_MODE)$/

/** Returns dsh's exit code. */
export async function runTask(task: string, { inspect }: { inspect: boolean }): Promise<number> {
  if (!process.env.DEEPSEEK_API_KEY?.trim())
    throw new Error('Your own task needs DEEPSEEK_API_KEY. Set it, or run npm start with no task for the sample.')
  const cwd = process.env.INIT_CWD ?? process.cwd()
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)))
  print(
    `This is the real dsh with your DEEPSEEK_API_KEY. It may change files in ${cwd}`,
    dim('Installing the packed plugin into a scratch DSH home. The first time, this also downloads dsh.'),
  )
  const home = await Home.create('headless')
  heading(`Task: ${task}`)
  print(`  ${LEGEND}`, '')
  const narrator = new Narrator()
  const running = watch(home, task, { config: { enabled: true, inspect }, env, cwd }, narrator)
  if (inspect) showViewer(running)
  const { code, stdout, stderr } = await running.ended
  print('', harmless(stdout.trim()))
  if (narrator.state.tree.goal) print('', dim(harmless(statsText(narrator.state))))
  else if (code === 0) print('', dim('The model made no plan, so nothing was folded.'))
  if (code !== 0) console.error(harmless(stderr.trim()) || 'dsh ended before the turn was complete.')
  return code ?? 1
}
