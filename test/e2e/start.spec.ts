import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { ROOT, start, succeeded } from '../../scripts/dsh/index.ts'
import { SAMPLE_REPLIES } from '../../scripts/start/sample.ts'
import { STOCK_REPLIES } from '../../scripts/start/stock.ts'
import { isOwnTool, TOOLS } from '../../src/protocol/contract.ts'
import { scratchFolder } from '../support/scenario.ts'
import { call, say } from '../../scripts/dsh/script.ts'
import { allowForInstalls, modelPlaying, ONE_FOLD, workspace } from './support.ts'

allowForInstalls()

/** Runs `npm start` as a user with a DSH home of their own, and with a temporary folder that can be looked into. */
function npmStart(args: string[], { cwd = ROOT, env = {} } = {}) {
  const [usersHome, temporary] = [join(scratchFolder(), 'dsh'), scratchFolder()]
  const running = start('npm', ['start', '--silent', '--prefix', ROOT, '--', ...args], {
    cwd,
    env: {
      ...process.env,
      NO_COLOR: '1',
      FORCE_COLOR: undefined,
      DEEPSEEK_API_KEY: '',
      DSH_HOME: usersHome,
      TMPDIR: temporary,
      ...env,
    },
    detached: true,
  })
  /** Signals every process of the run, as Ctrl+C does. */
  const interrupt = () => process.kill(-running.child.pid!, 'SIGINT') && running.ended
  onTestFinished(async () => {
    if (running.child.exitCode === null && running.child.signalCode === null) await interrupt()
    expect(existsSync(usersHome)).toBe(false)
    expect(readdirSync(temporary).filter((name) => name.startsWith('task-tree-'))).toEqual([])
  })
  return { ...running, interrupt }
}

describe('npm start', () => {
  it('plays a sample that is interrupted, fails a check, trims, recalls, and sends at most 0.6 of the tokens', async () => {
    const { stdout } = await succeeded(npmStart([]))
    const figures = (pattern) =>
      new RegExp(pattern.replaceAll('#', '(\\d[\\d,]*)'))
        .exec(stdout)!
        .slice(1)
        .map((figure) => Number(figure.replaceAll(',', '')))
    expect(stdout).toContain('The model is scripted')
    expect(stdout).toMatch(/g1\.4 is interrupted[^]+▶ g1\.7 .*\n +◑ g1\.4 [^]+done +g1\.7:[^]+done +g1\.4:[^]+✓ g1 /)
    expect(stdout).toMatch(/check of g1\.2 failed.*\n +FAIL order .*kind=audio[^]+check of g1\.2 passed/)
    expect(stdout.match(/check of \S+ failed/g)).toHaveLength(1)
    expect(stdout).toMatch(/^ {2}trim +g[\d.]+: \d+ messages, \d,\d+ → /m)
    expect(stdout).toMatch(/recall +deploy\n +…deploy version=2\.0\.0 commit=9f3c2ab/)
    expect(stdout).toMatch(/fold +g1\.1: [^]+fold +g1: /)
    expect(stdout.match(/[\d,]+ █+/g)).toHaveLength(2 * SAMPLE_REPLIES.length)

    const [sent, stock] = figures('All requests together +# +#')
    const [claimed] = figures('and claim #')
    expect(sent / stock).toBeLessThanOrEqual(0.6)
    expect(claimed).toBeLessThanOrEqual(stock - sent)
    expect(claimed).toBeGreaterThan(0.9 * (stock - sent))
  })

  it('gives the run without the plugin the same work, and no request or call more but its checks and todo list', () => {
    const callsIn = (replies, isLeftOut) => replies.map(({ calls = [] }) => calls.filter((each) => !isLeftOut(each)))
    const work = callsIn(SAMPLE_REPLIES, ({ name }) => isOwnTool(name))
    const stock = callsIn(STOCK_REPLIES, ({ name }) => name === 'todo_write')
    const notInShell = (calls) => calls.filter(({ name }) => name !== 'bash')
    expect(stock.map(notInShell)).toEqual(work.map(notInShell))
    for (const [index, { calls = [] }] of SAMPLE_REPLIES.entries()) {
      const closings = calls.filter(({ name }) => name === TOOLS.done)
      expect(stock[index]).toEqual(expect.arrayContaining(work[index]))
      expect(stock[index].length - work[index].length).toBeLessThanOrEqual(closings.length)
    }
  })

  it("runs the user's task with their key, in the folder that they started from", async () => {
    const write = call('write', { file_path: 'made.txt', content: 'by the model' })
    const model = await modelPlaying([...ONE_FOLD, write, say('It is \u001B[2Jwritten.')])
    const cwd = workspace()
    const task = '- write "made.txt"; $(not a command)'
    const { stdout } = await succeeded(npmStart(['--', task], { cwd, env: model.env }))
    expect(model.requests[0].messages[1].content).toBe(task)
    expect(readFileSync(join(cwd, 'made.txt'), 'utf8')).toBe('by the model')
    expect(stdout).toMatch(/fold +g1\.1\.1[^]+It is \[2Jwritten\.[^]+Context now/)
    expect(stdout).not.toContain('scripted')
  })

  it("fails with the provider's reason when the model does", async () => {
    const model = await modelPlaying([{ error: 'The key is not valid' }])
    const { code, stderr } = await npmStart(['a task'], { cwd: workspace(), env: model.env }).ended
    expect(code).toBe(1)
    expect(stderr).toContain('The key is not valid')
  })

  it.each([
    ['--inspect', /Watch the machines at (\S+)\s/],
    ['--web', /Open (http\S+)\s/],
  ])('with %s gives the address of a page, which is gone after Ctrl+C', async (option, address) => {
    const running = npmStart([option])
    const [, url] = await running.printed(address)
    expect((await fetch(url)).headers.get('content-type')).toContain('text/html')
    await running.interrupt()
    await expect(fetch(url)).rejects.toThrow()
  })

  it('ends dsh and leaves nothing behind on Ctrl+C', async () => {
    const model = await modelPlaying([...ONE_FOLD, () => new Promise<never>(() => {})])
    const running = npmStart(['a task'], { cwd: workspace(), env: model.env })
    await running.printed(/fold +g1\.1\.1/)
    expect((await running.interrupt()).code).not.toBe(0)
  })

  it.each([
    [['a task'], 'needs DEEPSEEK_API_KEY'],
    [['--frobnicate'], "Unknown option '--frobnicate'"],
    [['--web', 'a task'], '--web takes no task'],
    [[' '], 'The task is empty'],
  ])('refuses %j with the cause', async (args, cause) => {
    const { code, stdout, stderr } = await npmStart(args).ended
    expect([code, stdout]).toEqual([1, ''])
    expect(stderr).toContain(cause)
  })
})
