/** Runs a job's hidden tests on a copy of a workspace. */

import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { start } from '../dsh/index.ts'
import type { Job } from './jobs.ts'

export interface Verdict {
  readonly passed: readonly string[]
  readonly failed: readonly string[]
}

const TIME_LIMIT_MS = 60_000

/**
 * A test that does not report success has failed, also when the code does not load, exits or hangs.
 * That code is the model's, so it gets no environment, and may not write files, start programs or read outside the copy.
 */
export async function judge({ hidden }: Job, workspace: string): Promise<Verdict> {
  const tests = readFileSync(hidden, 'utf8')
  const names = [...tests.matchAll(/^test\('([^']+)'/gm)].map(([, name]) => name)
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'task-tree-judge-')))
  try {
    cpSync(workspace, cwd, { recursive: true })
    cpSync(hidden, join(cwd, 'hidden.test.js'))
    const args = ['--permission', `--allow-fs-read=${cwd}`, '--test-reporter=tap', 'hidden.test.js']
    const { stdout } = await start(process.execPath, args, {
      cwd,
      env: {},
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
    }).ended
    const passed = [...stdout.matchAll(/^ok \d+ - (.+)$/gm)]
      .map(([, name]) => name)
      .filter((name) => names.includes(name))
    return { passed, failed: names.filter((name) => !passed.includes(name)) }
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
