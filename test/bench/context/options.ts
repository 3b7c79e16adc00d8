/** The benchmark's command line. */

import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { ARMS, type Arm } from './arms.ts'
import { at, BadInput, readRecordings, type Recording } from './recording.ts'
import { syntheticRecordings } from './synthetic.ts'

const USAGE = `Usage: npm run bench -- [folder of sessions] [options]
  --arms a,b   only these of ${Object.keys(ARMS).join(', ')}
  --only text  only the sessions whose names hold this
  --sessions   list each session, the dearest first
  --detours    list each detour
  --context    print each session's last request
The last three are of the default settings, or else of the last arm named.`

const flag = { type: 'boolean', default: false } as const
const OPTIONS = {
  arms: { type: 'string', default: Object.keys(ARMS).join() },
  only: { type: 'string', default: '' },
  sessions: flag,
  detours: flag,
  context: flag,
} as const

function armNamed(name: string): Arm {
  if (!Object.hasOwn(ARMS, name)) throw new BadInput(`There is no arm "${name}".\n${USAGE}`)
  return ARMS[name]
}

function recordingsIn(folder: string | undefined, only: string): Recording[] {
  // npm runs a script in the package's folder, and says in INIT_CWD where it was started.
  if (folder) return readRecordings(resolve(process.env.INIT_CWD ?? '.', folder), only)
  const recordings = syntheticRecordings().filter(({ name }) => name.includes(only))
  if (recordings.length === 0) throw new BadInput(`No synthetic session's name holds "${only}".`)
  return recordings
}

/** Throws `BadInput`. */
export function optionsOf(args: string[]) {
  const { values, positionals } = at(`${USAGE}\n\nError`, () =>
    parseArgs({ args, options: OPTIONS, allowPositionals: true }),
  )
  const [folder, ...more] = positionals
  if (more.length > 0) throw new BadInput(USAGE)
  const arms = [...new Set(values.arms.split(','))].map(armNamed)
  const focus: Arm = arms.includes(ARMS.defaults) ? ARMS.defaults : arms.at(-1)!
  return { ...values, folder, arms, focus, recordings: recordingsIn(folder, values.only) }
}
