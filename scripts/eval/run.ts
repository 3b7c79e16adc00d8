/** Plays one job once, in the real dsh and a scratch home of its own, and judges the work. */

import { cpSync } from 'node:fs'
import { Home, type Version } from '../dsh/index.ts'
import type { Job } from './jobs.ts'
import { judge, type Verdict } from './judge.ts'
import { Meter, type Account, type Halt } from './meter.ts'
import type { Usage } from './usage.ts'

export const ARMS = ['stock', 'plugin'] as const
export type Arm = (typeof ARMS)[number]

export interface Run extends Verdict {
  readonly job: string
  readonly arm: Arm
  readonly halt?: Halt
  readonly requests: number
  readonly usage: Usage
  /** The requests that came after a fold, and after a trim. */
  readonly folds: number
  readonly trims: number
}

const WITH_PERSON = [
  { id: 'headless-runner', disabled: true },
  { insert: [{ id: 'person', name: new URL('person.ts', import.meta.url).href }] },
]

/** The variables in which npm and the shell name this repository. */
const UNSET = { INIT_CWD: undefined, PWD: undefined, OLDPWD: undefined }

export async function runJob(job: Job, arm: Arm, version: Version, account: Account): Promise<Run> {
  const plugin = arm === 'plugin'
  const home = await Home.create('headless', { plugin, version })
  const meter = await Meter.start(account)
  try {
    cpSync(job.start, home.workspace, { recursive: true })
    const { child, ended } = home.start([job.name], {
      config: plugin ? { enabled: true } : undefined,
      patch: WITH_PERSON,
      env: { ...UNSET, ...meter.env, DSH_PERMISSION_MODE: 'workspace-write' },
      stdio: 'pipe',
    })
    child.stdin!.end(JSON.stringify(job.messages))
    const { code, signal, stdout, stderr } = await ended
    const reason = stderr.trim() || `dsh ended with ${code ?? signal}.`
    const crash = code === 0 ? undefined : { reason, all: meter.requests === 0 }
    const count = (kind: string): number => stdout.split('\n').filter((line) => line === kind).length
    const { requests, usage, halt = crash } = meter
    const verdict = await judge(job, home.workspace)
    return { job: job.name, arm, halt, requests, usage, folds: count('summary'), trims: count('digest'), ...verdict }
  } finally {
    meter.close()
    home.remove()
  }
}
