import { describe, expect, it } from 'vitest'
import { call, create, done } from '../../scripts/dsh/script.ts'
import { bash, lastResult, run, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const CHECK = 'sh check.sh'
/** DSH 0.2 does not end such a command, but moves it to the background. */
const TIMED_OUT = /\[(timed out|still running) after/
const FLOOD = 'seq 1 14000 >&2; seq 1 14000'

/** Plays some calls, then tries to finish a task that has a check. */
async function finishAfter(checkScript, ...replies) {
  const script = [create([{ title: 'Checked', check: CHECK }, { title: 'Next' }]), ...replies, done('g1.1')]
  const { requests, seen } = await run(home(), script, { cwd: workspace({ 'check.sh': checkScript }) })
  return { reply: lastResult(requests[2]), seen }
}

function expectRefused(seen) {
  expect(seen).toContain('Refused (check-unmet)')
  expect(seen).not.toContain('Check passed')
}

describe("a node's check with the real bash tool", () => {
  it.each([
    ['a pass', 'seq 1 500', /^500$/m],
    ['a pass whose long output was spilled', FLOOD, /Full formatted result stored at/],
  ])('accepts %s', async (_name, checkScript, marker) => {
    const { reply, seen } = await finishAfter(checkScript, bash(CHECK))
    expect(reply).toMatch(marker)
    expect(seen).toContain(`Check passed: ${CHECK}`)
  })

  it.each([
    ['a failure', 'exit 3', {}, /\[exit code: 3\]/],
    ['a timeout', 'sleep 60', { timeoutMs: 300 }, TIMED_OUT],
    [
      'a timeout that the command turns into exit code 0',
      'trap "exit 0" TERM; sleep 60 & wait',
      { timeoutMs: 500 },
      TIMED_OUT,
    ],
    ['a run in the background', 'true', { run_in_background: true }, /background/i],
    ['a failure whose long output was spilled', `${FLOOD}; exit 3`, {}, /exit code: 3\]\s+\(.*Full formatted result/],
  ])('refuses %s', async (_name, checkScript, options, marker) => {
    const { reply, seen } = await finishAfter(checkScript, bash(CHECK, options))
    expect(reply).toMatch(marker)
    expectRefused(seen)
  })

  it('refuses a pass that a real write has made stale', async () => {
    const { reply, seen } = await finishAfter(
      'echo fine',
      bash(CHECK),
      call('write', { file_path: 'new', content: 'x' }),
    )
    expect(reply).toBe('fine\n')
    expectRefused(seen)
  })
})
