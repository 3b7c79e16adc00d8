import { describe, expect, it } from 'vitest'
import { fromPlugin } from '../support/chat.ts'
import { shellTool } from '../support/shell.ts'
import { workspace } from '../support/workspace.ts'
import { call, create, done, drop, program, status, together, update, work } from '../../scripts/dsh/script.ts'

const UNMET = 'Refused (check-unmet).'
const UNSEEN = 'has a check that you had not been shown'
const PLAN_FILE = '# Goal\n- [ ] One\n- [ ] Two\n  Check: `make two`\n- [ ] Three\n  Check: `make three`\n'
const checked = create([{ title: 'Fix', check: 'npm test' }, { title: 'Next' }])

/** A session whose shell answers with `run`, and the arguments of each call that reached it. */
async function withShell(run = (_args, _exec): unknown => 0, options = {}) {
  const runs = []
  const bash = shellTool((args, exec) => (runs.push(args), run(args, exec)))
  const made = await workspace({ tools: { bash }, ...options })
  return { ...made, runs, commands: () => runs.map(({ command }) => command) }
}

describe.each(['native', 'code'] as const)('a check in %s mode', (mode) => {
  const atOnce = mode === 'code' ? program : together
  const played = (replies) => replies.map((reply) => atOnce(reply))

  it("runs at each done, in the session's folder with ten minutes, and refuses until it passes", async () => {
    const codes = [1, 0]
    const { chat, runs, cwd } = await withShell(() => ({ exitCode: codes.shift(), stdout: { text: '1 failed' } }), {
      mode,
    })
    await chat.say('Start.', played([checked, work('a'), done('g1.1')]))
    expect(chat.replies.at(-1)).toMatch(/Refused \(check-unmet\).*exit code 1.*npm test.*1 failed/s)
    expect(chat.seen).toContain('<<a>>')
    await chat.say('On.', played([done('g1.1')]))
    expect(chat.seen).toContain('Check passed: npm test')
    expect(runs).toEqual(
      Array(2).fill({ command: 'npm test', description: 'Run the check of g1.1', timeoutMs: 600_000, workdir: cwd }),
    )
  })

  it("takes no run of the model's for a pass, and passes the gate where the model's is refused", async () => {
    const codes = [0, 1, 0]
    const { chat } = await withShell(() => codes.shift(), { mode })
    const own = call('bash', { command: 'npm test' })
    const tasks = [{ title: 'A', check: 'npm test', steps: ['One'] }]
    await chat.say('Start.', played([create(tasks), own, done('g1.1.1'), own, done('g1.1'), done('g1.1')]))
    expect(chat.replies.slice(3)).toEqual(
      ['Refused (checkpoint)', UNMET, 'Finished g1.1.'].map((part) => expect.stringContaining(part)),
    )
  })

  it('runs at once if the model wrote it, even in the same response', async () => {
    const { chat, commands } = await withShell(undefined, { mode })
    const check = `grep -q 'a\\tb' "中 文.txt"\necho \u001b`
    await chat.say('Start.', [atOnce(create(['A', { title: 'B', check }]), done('g1.1'), done('g1.2'))])
    expect(commands()).toEqual([check])
  })

  it('runs at once if the call that wrote it is quoted, and is not said again', async () => {
    const { chat, commands } = await withShell(undefined, { mode })
    const tasks = ['A', { title: 'B', check: 'make b' }, { title: 'C', check: 'make c' }]
    await chat.say('Start.', [atOnce(create(tasks), work('a', 8000)), atOnce(done('g1.1'))])
    expect(chat.seen).toContain('your call of tree_task_create, kept whole')
    expect(chat.seen).not.toContain('said again')
    await chat.say('On.', [atOnce(done('g1.2'), work('c'), done('g1.3'))])
    expect(commands()).toEqual(['make b', 'make c'])
  })

  it('that an import brought is shown first, however often one response asks', async () => {
    const { chat, put, commands } = await withShell(undefined, { mode })
    await chat.command(`import ${put('plan.md', PLAN_FILE)}`)
    await chat.say('Start.', [atOnce(done('g1.1', 'Ran make two.'), status('g1.2'), done('g1.2'), done('g1.2'))])
    expect(chat.replies.join().split(UNSEEN)).toHaveLength(3)
    expect(commands()).toEqual([])
    // The next one is shown as its node becomes current, which costs no request.
    await chat.say('On.', played([done('g1.2'), done('g1.3')]))
    expect(commands()).toEqual(['make two', 'make three'])
  })

  it('that host compaction took from view is shown again first', async () => {
    const { chat, commands } = await withShell(undefined, { mode, compaction: {} })
    const tasks = ['A', { title: 'B', check: 'make b' }]
    await chat.say('Start.', played([create(tasks), work('a', 9000), work('b', 9000)]))
    await chat.compact()
    await chat.say('On.', [atOnce(done('g1.1'), done('g1.2'))])
    expect([chat.replies.at(-1), commands()]).toEqual([expect.stringContaining(UNSEEN), []])
    await chat.say('On.', played([done('g1.2')]))
    expect(commands()).toEqual(['make b'])
  })
})

it('a check runs at once however the JSON of its call escapes it', async () => {
  const { chat, commands } = await withShell()
  const args = String.raw`{"title":"G","tasks":[{"title":"A","check":"make \u0026\u0026 make \u4e2d"}]}`
  await chat.say('Start.', [together(call('tree_task_create', args), done('g1.1'))])
  expect(commands()).toEqual(['make && make 中'])
})

describe('a check that only a program knows', () => {
  it('is shown as its node becomes current, if the program held it in a variable', async () => {
    const { chat, commands } = await withShell(undefined, { mode: 'code' })
    const code = `const check = 'make x'
      await tools.tree_task_create({ title: 'G', tasks: [{ title: 'A', check }] })`
    await chat.say('Start.', [call('run_code', { code, description: 'Plan' }), program(done('g1.1'))])
    expect(commands()).toEqual(['make x'])
  })

  it('does not run until the model has read it', async () => {
    const { chat, commands } = await withShell(undefined, { mode: 'code' })
    const code = `await tools.tree_task_create({ title: 'G', tasks: [{ title: 'A', check: ['make', 'x'].join(' ') }] })
      await tools.tree_task_done({ id: 'g1.1', result: 'Made.' })`
    expect(await chat.ask(call('run_code', { code, description: 'Plan' }))).toContain(UNSEEN)
    expect(commands()).toEqual([])
    expect(await chat.ask(program(done('g1.1')))).toContain('Finished g1.1.')
  })
})

describe('a check', () => {
  it.each([
    ['a timeout that exits with 0', { timedOut: true }, 'ran out of time'],
    ['a signal', { exitCode: null, signal: 'SIGKILL' }, 'was cut short'],
    ['a run that the person ended', { stopped: 'by the user' }, 'was cut short'],
    ['a sandbox denial', { sandbox: { denied: true } }, 'denied access by the sandbox'],
    ['a negative Windows exit code', -1_073_741_510, 'exit code -1073741510'],
  ])('is not met by %s', async (_, value, cause) => {
    const { chat } = await withShell(() => value)
    await chat.say('Start.', [checked, done('g1.1')])
    expect(chat.replies[1]).toContain(UNMET)
    expect(chat.replies[1]).toContain(cause)
  })

  it("is not met where another plugin's guard refuses the shell, or there is none", async () => {
    const guarded = await withShell(undefined, {
      setup: (ctx) => ctx.tools.guard(({ name }) => (name === 'bash' ? 'No shell on Sundays.' : undefined)),
    })
    const bare = await workspace()
    for (const { chat } of [guarded, bare]) await chat.say('Start.', [checked, done('g1.1')])
    expect(guarded.runs).toEqual([])
    expect(guarded.chat.replies[1]).toMatch(/check-unmet.*No shell on Sundays\./s)
    expect(bare.chat.replies[1]).toMatch(/check-unmet.*no shell tool/)
  })

  it('runs in pwsh where that is the shell', async () => {
    const { chat } = await workspace({ tools: { pwsh: shellTool() } })
    await chat.say('Start.', [checked, done('g1.1')])
    expect(chat.replies[1]).toMatch(/^Finished g1\.1\. Its check passed\./)
  })

  it('shows the end of each output in whole characters, and where the rest is', async () => {
    const stdout = { text: `${'😀'.repeat(50_000)}\nFAIL a.spec.ts`, spillPath: 'spill/out.txt' }
    const { chat } = await withShell(() => ({ exitCode: 1, stdout, stderr: { text: 'warning\n'.repeat(9000) } }))
    await chat.say('Start.', [checked, done('g1.1')])
    const [, reply] = chat.replies
    expect([reply.isWellFormed(), reply.length < 8000]).toEqual([true, true])
    expect(reply.replace(/(😀)+/u, '😀').replace(/…\w*\n(warning\n)+/, '…warning\n')).toMatchInlineSnapshot(`
      "Error: Refused (check-unmet). The check of g1.1 failed with exit code 1.
      Check of g1.1, which tree_task_done runs: npm test
      …😀
      FAIL a.spec.ts
      (All of it: spill/out.txt)
      …warning
      Fix the cause and call tree_task_done again. If the check itself is wrong, change it with tree_task_update.
      Now: task g1.1 "Fix". Do it and call tree_task_done, or split it with tree_task_plan."
    `)
  })

  it('does not run for a done that is refused anyway, for the person, or as the session opens again', async () => {
    const { host, chat, commands } = await withShell()
    const tasks = ['A', 'B', 'C'].map((title) => ({ title, check: `make ${title}` }))
    const refused = [done('g1'), done('g1.2'), done('g1.1', ' '), done('g1.1', 'x'.repeat(20_001))]
    await chat.say('Start.', [create(tasks, { check: 'make all' }), ...refused, done('g1.1'), done('g1.1')])
    await chat.command('done g1.2 Trust me.')
    await host.restart()
    await (await chat.fork()).say('Where are we?', [status()])
    expect(commands()).toEqual(['make A'])
  })

  it('leaves the node as the person closed it while the check ran', async () => {
    const made = await withShell(() => made.chat.command('drop g1.1 Too slow.').then(() => 0))
    await made.chat.say('Start.', [checked, done('g1.1')])
    expect(made.chat.replies[1]).toContain('Refused (already-dropped)')
    expect((await made.chat.command()).text).not.toContain('could not be applied')
  })

  it("passes on what the host's hooks have to say of the run", async () => {
    const { chat } = await withShell((_, exec) => (exec.deferContext(fromPlugin('Lint is due.')), 0))
    await chat.say('Start.', [checked, done('g1.1')])
    expect(chat.seen).toContain('Lint is due.')
  })

  it('never traps the model, and the summary says how it got out', async () => {
    const { chat } = await withShell(({ command }) => (command === 'true' ? 0 : 1))
    const tasks = ['A', 'B', 'C', 'D'].map((title) => ({ title, check: 'npm test' }))
    await chat.say('Start.', [
      create(tasks),
      status(),
      work('a'),
      update('g1.1', { check: 'true' }),
      done('g1.1'),
      work('b'),
      update('g1.2', { check: '' }),
      done('g1.2'),
      work('c'),
      drop('g1.3'),
      work('d'),
    ])
    await chat.command('done g1.4 Trust me.')
    await chat.say('On.')
    expect(chat.replies[1]).toContain('g1.1 [current] A (has a check)')
    expect(chat.seen.match(/^Check (was|passed).*/gm)).toEqual([
      'Check was changed from the planned one, and then passed: true',
      'Check was removed and not run: npm test',
      'Check was overridden by the person: npm test',
    ])
  })
})

describe('a summary', () => {
  it('names all the files of a patch after the check', async () => {
    const input = '*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** Add File: c d.ts\n+x\n*** End Patch'
    const { chat } = await workspace({ tools: { bash: shellTool(), apply_patch: () => 'patched' } })
    await chat.say('Start.', [checked, work('a'), call('apply_patch', { input }), done('g1.1')])
    expect(chat.seen).toContain('Check passed: npm test\nFiles written or edited: a.ts, b.ts, c d.ts\n')
  })
})
