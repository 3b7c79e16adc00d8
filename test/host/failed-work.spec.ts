import { describe, expect, it } from 'vitest'
import { call, create, done, program, together } from '../../scripts/dsh/script.ts'
import { scenario } from '../support/scenario.ts'
import { shellTool } from '../support/shell.ts'

const bash = (command) => call('bash', { command })
const planned = create([{ title: 'Fix', check: 'npm test' }, 'Next'])

function fail() {
  throw new Error('No such text.')
}

describe.each(['native', 'code'] as const)('a done that follows work in one response, in %s mode', (mode) => {
  const atOnce = mode === 'code' ? program : together

  /** Every file tool fails. Commands exit with `codes`, and then with 0. */
  async function played(codes: number[], ...calls) {
    const commands = []
    const shell = shellTool(({ command }) => (commands.push(command), codes.shift() ?? 0))
    const { chat } = await scenario({ mode, tools: { bash: shell, edit: fail, read: fail, grep: fail } })
    await chat.say('Start.', [atOnce(planned), atOnce(...calls)])
    return { chat, commands }
  }

  it('is refused after a failed command, without a run of the check, and accepted once the model has seen that', async () => {
    const { chat, commands } = await played([1], bash('./patch.sh'), done('g1.1'))
    expect(chat.seen).toMatch(
      /Refused \(work-failed\)\. You wrote the result of g1\.1 before you saw this: r\d bash \.\/patch\.sh \(failed\)\. Mend it, or if the result still holds, send tree_task_done again in your next response\./,
    )
    expect(commands).toEqual(['./patch.sh'])
    expect(await chat.ask(atOnce(done('g1.1')))).toContain('Finished g1.1.')
  })

  it('is refused after a failed edit, although later work passes', async () => {
    const { chat } = await played([], call('edit', { file_path: 'a.js' }), bash('npm test'), done('g1.1'))
    expect(chat.seen).toMatch(/Refused \(work-failed\).* edit \S*a\.js \(failed\)/)
  })

  it('is refused after a command that failed in one folder and passed in another', async () => {
    const testIn = (workdir) => call('bash', { command: 'npm test', workdir })
    const { chat } = await played([1], testIn('api'), testIn('web'), done('g1.1'))
    expect(chat.seen).toContain('Refused (work-failed)')
  })

  it('is accepted with an edit that failed and then passed', async () => {
    const tries = [fail, () => 'Edited.']
    const { chat } = await scenario({ mode, tools: { edit: () => tries.shift()!() } })
    const edit = call('edit', { file_path: 'a.js' })
    await chat.say('Start.', [atOnce(create(['Fix']), edit, edit, done('g1.1'))])
    expect(chat.seen).toContain('Finished g1.1.')
  })

  it.each([
    [
      'a command that failed and then passed',
      [1],
      [bash('npm test'), bash('./patch.sh'), bash('npm test'), done('g1.1')],
    ],
    ['a read or search that failed', [], [call('read', { file_path: 'a.js' }), call('grep'), done('g1.1')]],
    ['a failure that comes after it', [0, 1], [done('g1.1'), bash('make')]],
    ["another node's failure", [1], [bash('make'), call('tree_task_start', { id: 'g1.2' }), done('g1.2')]],
  ])('is accepted with %s', async (_, codes, calls) => {
    const { chat } = await played([...codes], ...calls)
    expect(chat.seen).toContain('Finished g1.')
  })
})
