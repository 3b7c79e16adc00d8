import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { ROOT, start, succeeded } from '../../scripts/dsh/index.ts'
import { PLAIN_REPLIES, SAMPLE_REPLIES } from '../../scripts/start/sample.ts'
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
  it('plays the sample, and shows the tree, a refusal, each fold and both runs measured', async () => {
    const { stdout } = await succeeded(npmStart([]))
    const figures = (label) =>
      new RegExp(`${label} +([\\d,]+) +([\\d,]+)`)
        .exec(stdout)!
        .slice(1)
        .map((figure) => Number(figure.replaceAll(',', '')))
    expect(stdout).toContain('The model is scripted')
    expect(stdout).toMatch(/▶ g1\.1\.1 [^]+▶ g1\.2\.1 [^]+◆ g1 [^]+✓ g1 /)
    expect(stdout).toMatch(/refused +read audit\/shipping\.log\n +Refused \(checkpoint\)/)
    const finished = stdout.match(/(?<=^ {2}done +)g[\d.]+(?=:)/gm)
    expect(finished).toHaveLength(10)
    expect(stdout.match(/(?<=^ {2}fold +)g[\d.]+(?=: \d+ messages)/gm)).toEqual(finished)
    expect(stdout.match(/[\d,]+ █+/g)).toHaveLength(SAMPLE_REPLIES.length + PLAIN_REPLIES.length)
    expect(figures('Number of requests')).toEqual([SAMPLE_REPLIES.length, PLAIN_REPLIES.length])
    const [withPlugin, without] = figures('Last request')
    expect(withPlugin).toBeLessThan(without / 2)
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
