/** One job that uses every kind of record that the plugin replays. */

import { fromPerson } from './chat.ts'
import { shellTool } from './shell.ts'
import {
  call,
  create,
  done,
  drop,
  plan,
  recall,
  say,
  tasksOf,
  together,
  update,
  work,
} from '../../scripts/dsh/script.ts'

export const jobTools = { bash: shellTool(), edit: () => 'edited' }

export async function playJob(chat, wrap = (reply) => reply) {
  const play = (text, script) =>
    chat.say(
      text,
      script.map((turn) => (turn.calls ? wrap(turn) : turn)),
    )
  const steer = () => (chat.agent.steer(fromPerson('Keep the API.')), wrap(work('steered')))
  await play('Start.', [
    work('explore'),
    create(['Abandoned']),
    together(drop('g1', 'Replaced by g2.'), create(tasksOf(2, 0, 0, 0))),
    work('a'),
    steer,
    work('b'),
    done('g2.1.1'),
  ])
  await play('On.', [
    update('g2.1.2', { check: 'npm test' }),
    call('edit', { file_path: 'a.ts' }),
    work('c'),
    together(work('d'), done('g2.1.2', 'Two lines,\n中文 too.')),
    work('refused'),
    done('g2.1'),
    plan('g2.2', [{ title: 'Look', detail: 'Closely.' }]),
    drop('g2.3', 'Not needed.'),
    recall({ query: '<<a>>' }),
    say('Halfway.'),
  ])
  for (const line of ['done g2.4 By hand.', 'done g2.2.1 Also by hand.', 'stop']) await chat.command(line)
  await play('Anything else?', [say('No.')])
  await chat.command('pause')
}
