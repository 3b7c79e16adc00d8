import { describe, expect, it } from 'vitest'
import { scenario } from '../support/scenario.ts'
import { call, create, done, drop, program, status, update, work } from '../../scripts/dsh/script.ts'

const SPILLED = '\n\n(Omitted 912 bytes. Full formatted result stored at: spill/bash.txt. Use read to see it.)'
const MOVED = '…\n[still running after 60000ms; moved to background job bash-1]'
const PATCH = '*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** Add File: c d.ts\n+x\n*** End Patch'
const echoReply = ({ reply, fails }) => {
  if (fails) throw new Error(fails)
  return reply ?? 'fine'
}
const tools = Object.fromEntries(
  ['bash', 'pwsh', 'write', 'edit', 'str_replace_editor', 'apply_patch'].map((name) => [name, echoReply]),
)

const run = (reply = '4 passed', more = {}) => call('bash', { command: 'npm test', reply, ...more })
const edit = (more = {}) => call('edit', { file_path: 'a.ts', ...more })
const checked = create([
  { title: 'Fix', check: 'npm test' },
  { title: 'Next', check: 'npm test' },
])

describe.each(['native', 'code'] as const)('a check in %s mode', (mode) => {
  const played = (replies) => (mode === 'code' ? replies.map((reply) => program(reply)) : replies)

  it('refuses done after no run, a failure, and a pass before an edit; and accepts a fresh pass', async () => {
    const { host, chat } = await scenario({ mode, tools })
    const finish = done('g1.1')
    await chat.say(
      'Start.',
      played([checked, work('a'), finish, run('1 failed\n[exit code: 1]'), finish, run(), edit(), finish]),
    )
    expect(chat.replies.filter((reply) => reply.includes('Refused (check-unmet)'))).toHaveLength(3)
    expect(chat.logged('compaction/prune')).toEqual([])
    await chat.say('On.', played([run()]))
    await host.restart()
    await chat.say('On.', played([finish, done('g1.2')]))
    expect(chat.seen).toContain('Check passed: npm test')
    expect(chat.replies.at(-1)).toContain('Refused (check-unmet)')
  })
})

describe('a check', () => {
  async function verdictAfter(...replies) {
    const { chat } = await scenario({ tools })
    await chat.say('Start.', [checked, ...replies, done('g1.1')])
    return chat.replies.at(-1)
  }

  it.each([
    ['a background run', [run('started background job bash-1', { run_in_background: true })]],
    ['a timeout that exits 0', [run('…\n[timed out after 100ms]')]],
    ['a killed run', [run('…\n[killed by signal: SIGKILL]')]],
    ['a sandbox denial', [run('…\n[sandbox: file access denied under read-only mode]')]],
    ['a spilled failure', [run(`…\n[exit code: 2]${SPILLED}`)]],
    ['a spill that hides the status', [run(SPILLED.trim())]],
    ['a failure with no output', [run('[exit code: 1]')]],
    ['a negative Windows exit code', [run('…\r\n[exit code: -1073741510]')]],
    [
      'a persistent shell that died',
      [run('[shell exited: code 1]\nThe persistent bash shell was reset; the next call starts afresh.')],
    ],
    ["a later host's persistent shell that failed", [run('1 failed\n[Command finished with exit code 1]')]],
    ['a run that a later host moved to the background', [run(MOVED)]],
    [
      'the same with its afterword',
      [run(`${MOVED}\nThe command keeps running in the background. You will be notified.`)],
    ],
    ['a run that the person stopped', [run('…\n[stopped: by the user]')]],
    ['a refused call', [run('', { fails: 'denied' })]],
    ['a command that swallows the status', [run('fine', { command: 'npm test || true' })]],
    ['a part of the command', [run('fine', { command: 'npm test -- one.spec.ts' })]],
    ['a pass and then a failure', [run(), run('[exit code: 1]')]],
    ['a pass before a patch', [run(), call('apply_patch', { input: PATCH })]],
    ['a pass before a patch that failed part-way', [run(), call('apply_patch', { input: PATCH, fails: 'no match' })]],
    ['a pass before a write', [run(), call('write', { file_path: 'a.ts' })]],
    ['a pass before an insert', [run(), call('str_replace_editor', { command: 'insert', path: 'a.ts' })]],
  ])('is not met by %s', async (_, replies) => {
    expect(await verdictAfter(...replies)).toContain('Refused (check-unmet)')
  })

  it.each([
    ['a command with space around it', [run('fine', { command: '  npm test\n' })]],
    ['pwsh', [call('pwsh', { command: 'npm test' })]],
    ['a spilled pass', [run(`…\n4 passed${SPILLED}`)]],
    ['a pass that prints a marker on the way', [run('[exit code: 1]\nas expected')]],
    ["a later host's persistent shell that passed", [run('[Command finished with exit code 0]')]],
    ['a pass with no output', [run('')]],
    ['a pass before a view', [run(), call('str_replace_editor', { command: 'view', path: 'a.ts' })]],
    ['a pass before a failed edit', [run(), edit({ fails: 'no match' })]],
  ])('is met by %s', async (_, replies) => {
    expect(await verdictAfter(...replies)).toMatch(/^Finished g1\.1\./)
  })

  it('never traps the model, and the summary says how it got out', async () => {
    const { chat } = await scenario({ tools })
    const tasks = ['A', 'B', 'C', 'D'].map((title) => ({ title, check: 'npm test' }))
    await chat.say('Start.', [
      create(tasks),
      status(),
      work('a'),
      update('g1.1', { check: 'true' }),
      run('', { command: 'true' }),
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

  it('is met after a patch, all of whose files the summary names', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Start.', [checked, work('a'), call('apply_patch', { input: PATCH }), run(), done('g1.1')])
    expect(chat.seen).toContain('Check passed: npm test\nFiles written or edited: a.ts, b.ts, c d.ts\n')
  })

  it('of a parent counts a pass in its last step', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Start.', [
      create([{ title: 'A', check: 'npm test', steps: ['One'] }]),
      edit(),
      run(),
      done('g1.1.1'),
      done('g1.1'),
    ])
    expect(chat.replies.at(-1)).toMatch(/^Finished g1\.1\./)
  })
})
