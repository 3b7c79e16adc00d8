/** One job that uses every kind of record that stored format 2 adds. */

import Jobs from '@deepseek-ai/dsh-jobs-local'
import { setImmediate } from 'node:timers/promises'
import * as script from '../../scripts/dsh/script.ts'
import { call, create, done, drop, note, plan, say, start, update, work } from '../../scripts/dsh/script.ts'
import { shellTool } from './shell.ts'
import { workspace } from './workspace.ts'

const PLAN_FILE = `# Add search

Note by the person:
> Staging only.

- [ ] Index
  - [ ] Schema
    Check: \`make schema\`
  - [ ] Fill
- [ ] Query
- [ ] Rank
`

export const steeredHost = {
  tools: { bash: shellTool(), exit_plan_mode: () => 'Plan approved — plan mode exited.' },
  setup: (ctx) => ctx.plugin(Jobs),
}

/** Gives the session, one of its subagents, and their folder, which has the export `out.md`. */
export async function playSteeredJob(mode: 'native' | 'code') {
  const { host, chat: monday, open, put, cwd } = await workspace({ mode, ...steeredHost })
  const atOnce = mode === 'code' ? script.program : script.together
  const play = (chat, text, responses) =>
    chat.say(text, [...responses.map((calls) => atOnce(...[calls].flat())), say('So far.')])
  await play(monday, 'Plan.', [[create(['Old'], { title: 'Monday' }), note('Node 20 is the floor.')]])
  await play(await open(), 'Plan.', [[create(['Left', 'Over'], { title: 'Tuesday' }), done('g1.1')]])
  put('plan.md', PLAN_FILE)
  await host.restart()

  const chat = await open()
  const type = async (...lines) => {
    for (const line of lines) if ((await chat.command(line)).kind !== 'success') throw new Error(`Refused: ${line}`)
  }
  await type('continue')
  await play(chat, "No, Monday's.", [
    [drop('g1', 'The wrong plan.'), call('tree_task_create', { from: `plan:${monday.id}` })],
    call('exit_plan_mode', { plan: '# Search' }),
  ])
  await type('import plan.md')
  await play(chat, 'Go.', [
    [work('a'), note('Port 5432'), note('Scratch')],
    [done('g3.1.1'), work('b'), note('Port 5433, 端口', 'n3'), note('', 'n4')],
    [plan('g3', ['Fix first'], 'g3.1'), work('c')],
    done('g3.4'),
    [update('g3.2', { waitsFor: 'the vendor' }), update('g3.3', { before: 'g3.2' })],
    start('g3.1.1', 'A column is missing.'),
  ])
  await type('add g3 Ship', 'insert g3.5 Review', 'rename g3.6 Audit', 'move g3.5 g3.6', 'wait g3.6 the auditor')
  await type('start g3.4 Not fixed.', 'note Be brief', 'note Gone', 'amend n5 Be kind', 'forget n6')
  await play(chat, 'On.', [work('d')])

  const child = await open({ meta: { cwd, origin: 'subagent', parentSession: chat.id } })
  await play(child, 'Your task.', [note('Found by the subagent.')])
  const { promise, resolve } = Promise.withResolvers()
  const run = () => ({ done: promise, cancel: () => resolve({ status: 'killed' }) })
  host.ctx.jobs.attachController('test')
  host.ctx.jobs.start({ kind: 'bash', label: 'make', owner: chat.agent, run })
  await type('export out.md', 'pause')
  await setImmediate()
  return { chat, child, cwd }
}
