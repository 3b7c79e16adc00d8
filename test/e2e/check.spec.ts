import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { DSH } from '../../scripts/dsh/index.ts'
import { call, create, done, program, say, update } from '../../scripts/dsh/script.ts'
import { bash, bystander, converse, lastResult, repliesIn, run, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const UNMET = 'Refused (check-unmet).'
/** Leaves a line for each time that it runs. */
const COUNT = 'echo ran >> runs'
const runsIn = (cwd) =>
  existsSync(join(cwd, 'runs')) ? readFileSync(join(cwd, 'runs'), 'utf8').split('\n').length - 1 : 0
const planWith = (...checks) => create([...checks.map((check) => ({ title: 'Checked', check })), { title: 'Last' }])
const shellLimits = (config) => [{ id: 'bash-sandbox', config }]

describe.each(['native', 'code'])('a check with the real bash tool in %s mode', (mode) => {
  const env = mode === 'code' ? { DSH_TOOLS_MODE: DSH.codeMode } : {}
  const wrap = (reply) => (mode === 'code' && reply.calls ? program(reply) : reply)

  /** The reply to each of these calls, as logged: a fold may take one before any request shows it. */
  async function repliesTo(calls, launch = {}) {
    const { events } = await converse(home(), ['Go.'], calls.map(wrap), { env, ...launch })
    // One turn: no job that a check left behind has woken the model.
    expect(events.filter(({ type }) => type === 'turn/start')).toHaveLength(1)
    return repliesIn(events)
  }

  it('finds what a shell edit broke after a pass, and takes no pass from another folder', async () => {
    const check = 'grep -q good state.txt || { echo "state is $(cat state.txt)" >&2; exit 3; }'
    const cwd = workspace({ 'state.txt': 'good', 'other/state.txt': 'good' })
    const moveAway = DSH.format >= 4 ? [call('working_directory', { cd: 'other' })] : []
    const script = [
      planWith(check),
      bash(check),
      bash('sed -i s/good/bad/ state.txt'),
      bash(check, { workdir: 'other' }),
      ...moveAway,
      done('g1.1'),
      bash(`sed -i s/bad/good/ ${cwd}/state.txt`),
      done('g1.1'),
    ]
    const { requests, seen } = await run(home(), script.map(wrap), { cwd, env })
    expect(lastResult(requests.at(-3))).toMatch(/check-unmet.*exit code 3.*state is bad/s)
    expect(seen).toContain('Check passed')
  })

  it("costs no request, and outlasts the shell's own timeout", async () => {
    const script = [planWith('sleep 1; seq 1 14000'), bash('seq 1 14000 2>&1 | tail -n 400'), done('g1.1')]
    const { requests, seen } = await run(home(), script.map(wrap), { env, patch: shellLimits({ timeoutMs: 300 }) })
    expect([requests.length, seen]).toEqual([4, expect.stringContaining('Check passed')])
  })

  it('that runs out of time is ended and never passes, and a long failure shows its end', async () => {
    const cwd = workspace()
    const script = [
      planWith('trap "exit 0" TERM; (sleep 2; touch late) & wait'),
      done('g1.1'),
      update('g1.1', { check: 'seq 1 90000; exit 3' }),
      done('g1.1'),
      () => new Promise((resolve) => setTimeout(resolve, 2500, say('I give up.'))),
    ]
    const replies = await repliesTo(script, { cwd, patch: shellLimits({ timeoutMs: 700, maxTimeoutMs: 700 }) })
    expect(replies[1]).toMatch(/check-unmet.*ran out of time/)
    expect(replies[3]).toMatch(/check-unmet.*exit code 3.*90000.*All of it: /s)
    expect(existsSync(join(cwd, 'late'))).toBe(false)
  })

  it('obeys read-only mode', async () => {
    const cwd = workspace()
    const script = [planWith(COUNT), done('g1.1'), update('g1.1', { check: 'test -f a.txt' }), done('g1.1')]
    const replies = await repliesTo(script, { cwd, env: { ...env, DSH_PERMISSION_MODE: 'read-only' } })
    expect(replies[1]).toMatch(/check-unmet.*denied access by the sandbox/)
    expect([replies[3], runsIn(cwd)]).toEqual([expect.stringContaining('Finished g1.1.'), 0])
  })

  it('waits for an approval, and runs only if the person gives it', async () => {
    const cwd = workspace()
    const patch = [bystander(['rejected', 'allowed-once']).row]
    const replies = await repliesTo([planWith(COUNT), done('g1.1'), done('g1.1')], { cwd, patch })
    expect(replies[1]).toMatch(/check-unmet.*the user rejected tool/s)
    expect([replies[2], runsIn(cwd)]).toEqual([expect.stringContaining('Finished g1.1.'), 1])
  })

  it("is named in the request for approval with nothing hidden, and the model's own calls are not", async () => {
    const script = [planWith('echo 中\u202e\u00a0⏎ # a\nls'), done('g1.1'), bash('ls')]
    const patch = [bystander(['rejected', 'rejected']).row]
    const { events } = await converse(home(), ['Go.'], script.map(wrap), { env, patch })
    expect(events.filter(({ type }) => type === 'approval/asked').map(({ data }) => data.reason)).toEqual([
      'The check of g1.1 needs approval to run: echo 中<U+202E><U+00A0><U+23CE> # a ⏎ ls',
      undefined,
    ])
  })

  it('ends at Stop, and leaves the node open', async () => {
    const [cwd, person] = [workspace(), bystander()]
    const stopOnceItRuns = () => {
      void vi.waitUntil(() => runsIn(cwd), 30_000).then(() => person.does('Stop'))
      return wrap(done('g1.1'))
    }
    const script = [wrap(planWith(`trap "exit 0" TERM; ${COUNT}; sleep 500 & wait`)), stopOnceItRuns]
    const { replies, requests } = await converse(home(), ['Go.', '/task-tree'], script, {
      cwd,
      env,
      patch: [person.row],
    })
    expect([requests.length, replies[0].text]).toEqual([2, expect.stringContaining('g1.1 [current]')])
  })

  it("never runs for an import, a person's done or a session that opens again", async () => {
    const item = (title) => `- [ ] ${title}\n  Check: \`${COUNT}\`\n`
    const cwd = workspace({ 'plan.md': `# Goal\n${['A', 'B', 'C'].map(item).join('')}` })
    const lines = ['/task-tree import plan.md', '/task-tree done g1.1 By hand.', 'Go.']
    const { sessionId } = await converse(home(), lines, [wrap(done('g1.2'))], { cwd, env })
    const { replies } = await converse(home(), ['Hello.', '/task-tree'], [], { cwd, env, sessionId })
    expect([runsIn(cwd), replies[0].text]).toEqual([1, expect.stringContaining('g1.3 [current]')])
  })
})

describe('a check with the real persistent bash tool', () => {
  const row = (name) => ({ id: name, name: `@deepseek-ai/dsh-${name}` })
  const patch = [
    { id: 'tool-bash', disabled: true },
    { insert: ['terminal', 'terminal-bash', 'tool-bash-persistent'].map(row) },
  ]

  it("runs in the session's folder, leaves the shell where it was, and shows the end of a failure", async () => {
    const cwd = workspace({ 'other/x.txt': '' })
    const shell = (command) => call('bash', { command })
    const tryWith = (check) => [update('g1.1', { check }), done('g1.1')]
    const script = [
      planWith('true'),
      shell('cd other'),
      ...tryWith('test -f x.txt'),
      ...tryWith('seq 1 9000; exit 3'),
      ...tryWith('read answer'),
      shell('pwd'),
      ...tryWith(`test -f 'a.txt' # It's there!`),
    ]
    const { requests, seen } = await run(home(), script, { cwd, patch })
    const replies = requests.slice(1).map(lastResult)
    expect(replies[3]).toContain(`${UNMET} The check of g1.1 failed with exit code 1.`)
    expect(replies[5]).toMatch(/exit code 3.*9000/s)
    expect(replies[7]).toContain(UNMET)
    expect(replies[8]).toContain(join(cwd, 'other'))
    expect(seen).toContain('and then passed')
  })
})
