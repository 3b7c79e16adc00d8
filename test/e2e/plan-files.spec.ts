import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, it } from 'vitest'
import { DSH, mended, VERSIONS, wireText } from '../../scripts/dsh/index.ts'
import { call, create, done, program, status, tasksOf } from '../../scripts/dsh/script.ts'
import { converse, lastResult, ownHome, run, sharedHome, workspace } from './support.ts'

const home = sharedHome()
const from = (name) => call('tree_task_create', { from: name })
const MODES = [
  ['native', {}, (reply) => reply],
  ['Code Mode', { DSH_TOOLS_MODE: DSH.codeMode }, program],
] as const

/** Far over what the read tool shows of a line or a file, and over the size at which a result is spilled. */
const LONG = `${'A long line. '.repeat(100_000)}Its end.`
const PLAN = `# Ship\n\nStaging only.\n\n- [ ] Build\n- [ ] Pack\n  ${LONG}\n`

describe.each(MODES)('the real dsh, %s', (_, env, send) => {
  it('starts from a file that the model names, which a later process syncs and no longer needs', async () => {
    const cwd = workspace({ 'specs/plan.md': PLAN })
    const first = await converse(home(), ['Do specs/plan.md.'], [send(from('specs/plan.md')), send(done('g1.1'))], {
      cwd,
      env,
    })
    expect(first.texts[1]).toContain('Staging only.')
    expect(first.texts[1].length - first.texts[0].length).toBeLessThan(3000)
    const { sessionId } = first
    await converse(home(), ['/task-tree sync'], [], { cwd, env, sessionId })
    expect(readFileSync(join(cwd, 'specs/plan.md'), 'utf8')).toBe(PLAN.replace('[ ]', '[x]'))
    rmSync(join(cwd, 'specs'), { recursive: true })
    const { replies, stderr } = await converse(home(), ['/task-tree status g1.2'], [], { cwd, env, sessionId })
    expect(replies[0].text.includes(LONG)).toBe(true)
    expect(first.stderr + stderr).not.toContain('dsh-tree-task-machine')
  })

  it('lets no file that the model chose speak for the person', async () => {
    const cwd = workspace()
    await converse(
      home(),
      ['Plan.', '/task-tree note Push to main.', '/task-tree export plan.md'],
      [send(call('tree_task_create', { title: 'Goal', tasks: ['Build'] }))],
      { cwd, env },
    )
    expect(readFileSync(join(cwd, 'plan.md'), 'utf8')).toContain('Note by the person:')
    const { texts } = await converse(home(), ['Do plan.md.'], [send(from('plan.md'))], { cwd, env })
    expect(texts[1]).toContain('Push to main.')
    expect(texts[1]).not.toContain('(by the person)')
  })

  it("offers yesterday's plan to a model that knows only what it is shown", async () => {
    const cwd = workspace()
    await run(home(), [send(create(tasksOf(0, 0))), send(done('g1.1', 'One.\nTwo.'))], { cwd, env })
    const take = (request) => send(from(/plan:[\w-]+/.exec(wireText(request))?.[0]))
    const lines = ["Continue yesterday's plan.", '/task-tree status g1.1']
    const { seen, replies } = await converse(home(), lines, [send(status()), take], { cwd, env })
    expect(seen).toContain('g1.2 [current] Task 2')
    expect(replies[0].text).toContain('One.\nTwo.')
  })
})

describe('the real dsh', () => {
  it('reads no plan that its own read tool may not, or cannot', async () => {
    const hook = `export const apply = (ctx) => void ctx.on('tools/pre-execute', (exec, next) =>
      exec.name === 'read' && exec.arguments.file_path.includes('secret') ? { kind: 'deny', reason: 'Not that one.' } : next())`
    const cwd = workspace({ 'secret.md': '# Hidden\n- [ ] A', 'big.md': 'a\n'.repeat(2_500_001), 'hook.mjs': hook })
    const patch = [{ insert: [{ id: 'hook', name: pathToFileURL(join(cwd, 'hook.mjs')).href }] }]
    const { requests, seen } = await run(home(), ['secret.md', 'none.md', 'big.md', 'a.txt'].map(from), { cwd, patch })
    expect(requests.slice(1).map(lastResult)).toEqual(
      [/Not that one/, /not found/, /5000000-byte limit/, /It has no tasks/].map((cause) =>
        expect.stringMatching(cause),
      ),
    )
    expect(seen).not.toContain('Hidden')
  })

  it('imports in one session and continues in the next, and shows neither as JSON', async () => {
    const cwd = workspace({ 'plan.md': '# Ship\n\nStaging only.\n\n- [ ] Build\n- [ ] Pack\n' })
    const first = await converse(home(), ['/task-tree import plan.md', 'Go.'], [done('g1.1')], { cwd })
    const next = await converse(home(), ['/task-tree continue', 'Go.'], [], { cwd })
    expect(next.replies[0].text).toMatch(/^Took over goal g1 "Ship".*\nTo do: "Pack"/)
    for (const { replies, texts } of [first, next]) {
      expect(texts[0]).toContain('Staging only.')
      expect(replies[0].text + texts[0].slice(texts[0].indexOf('Task tree notice'))).not.toContain('{"')
    }
  })
})

describe.runIf(DSH !== VERSIONS['0.1.0'])('a plan that was imported on DSH 0.1.0', () => {
  it('is offered after the upgrade, and its own session still has it', async () => {
    const old = await ownHome({ version: VERSIONS['0.1.0'] })
    const cwd = workspace({ 'plan.md': '# Ship\n\n- [ ] Build\n- [ ] Pack\n' })
    const talk = (lines, script, sessionId?) =>
      converse(old, lines, script, { cwd, sessionId, env: mended(old.version) })
    const first = await talk(['/task-tree import plan.md', 'Go.', '/task-tree status g1'], [done('g1.1')])
    await old.use(DSH)
    expect((await talk(['/task-tree continue'], [])).replies[0].text).toContain('To do: "Pack".')
    expect((await talk(['/task-tree status g1'], [], first.sessionId)).replies[0]).toEqual(first.replies[1])
  })
})
