import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { DSH } from '../../scripts/dsh/index.ts'
import { create, done, program, recall, say, update } from '../../scripts/dsh/script.ts'
import { AUTO_REVIEW, bystander, converse, lastResult, read, repliesIn, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const AUTO = '/permission auto'
const planWith = (check) => create([{ title: 'Checked', check }, 'Last'])
const checksIn = (events) =>
  events.filter(({ type, data }) => type.startsWith('tool/ptc-dispatch') && data.name === 'bash')

/** Denies each shell command that names `forbidden`, and keeps all that it was asked about. */
function reviewer() {
  const commands: string[] = []
  function review({ messages }) {
    const action = JSON.parse(messages.at(-1).content.split('PENDING_ACTION').at(-1))
    const command = action.name === 'bash' ? action.arguments.command : ''
    if (command) commands.push(command)
    return command.includes('forbidden') ? { risk: 'high', decision: 'deny' } : { risk: 'low', decision: 'allow' }
  }
  return { commands, review }
}

describe.runIf(DSH.format >= 4)("a check under DSH's automatic review", () => {
  describe.each(['native', 'code'])('in %s mode', (mode) => {
    const env = mode === 'code' ? { DSH_TOOLS_MODE: DSH.codeMode } : {}
    const wrap = (reply) => (mode === 'code' && reply.calls ? program(reply) : reply)
    const talk = (lines, script, launch = {}) =>
      converse(home(), lines, script.map(wrap), { env, patch: [AUTO_REVIEW], ...launch })

    it('is judged by its command, and runs only if that is allowed', async () => {
      const [cwd, { commands, review }] = [workspace(), reviewer()]
      const script = [planWith('touch forbidden'), done('g1.1'), update('g1.1', { check: 'touch fine' }), done('g1.1')]
      const replies = repliesIn((await talk([AUTO, 'Go.'], script, { cwd, review })).events)
      expect(commands).toEqual(['touch forbidden', 'touch fine'])
      expect([replies[1], replies[3]]).toEqual(['check-unmet', 'Finished g1.1.'].map((s) => expect.stringContaining(s)))
      expect(['forbidden', 'fine'].map((file) => existsSync(join(cwd, file)))).toEqual([false, true])
    })

    it('leaves the same refs as with no review, in a log that opens again, also without the plugin', async () => {
      const cwd = workspace()
      const script = [planWith('false'), done('g1.1'), read('a'), update('g1.1', { check: 'true' }), done('g1.1')]
      const lookBack = [read('b'), done('g1.2'), recall({ id: 'g1.1' }), recall({ id: 'g1.2' })]
      const recalled = ({ requests }) => requests.slice(-2).map(lastResult)
      const plain = await talk(['Go.'], [...script, ...lookBack], { cwd })
      const { sessionId, events } = await talk([AUTO, 'Go.'], script, { cwd })
      expect([checksIn(plain.events).length, checksIn(events).length]).toEqual([0, 4])
      const again = await talk(['On.'], lookBack, { cwd, sessionId })
      expect(recalled(again)).toEqual(recalled(plain))
      expect(recalled(again).join()).toMatch(/r\d+ read.*r\d+ read/s)
      const bare = await talk(['Hello.'], [say('Hi.')], {
        cwd,
        sessionId,
        patch: [AUTO_REVIEW, { id: 'task-tree', disabled: true }],
        config: undefined,
      })
      expect([bare.seen.includes('result of g1.1;'), checksIn(bare.events)]).toEqual([true, checksIn(events)])
    })

    it('ends at Stop, in a log that opens again', async () => {
      const [cwd, person] = [workspace(), bystander()]
      const stopOnceItRuns = () => {
        void vi.waitUntil(() => existsSync(join(cwd, 'began')), 30_000).then(() => person.does('Stop'))
        return wrap(done('g1.1'))
      }
      const script = [planWith('touch began; sleep 500'), stopOnceItRuns]
      const { sessionId } = await talk([AUTO, 'Go.'], script, { cwd, patch: [AUTO_REVIEW, person.row] })
      const { replies, events } = await talk(['/task-tree'], [], { cwd, sessionId })
      expect(replies[0].text).toContain('g1.1 [current]')
      expect(checksIn(events).map(({ data }) => data.isError)).toEqual([undefined, true])
    })
  })

  it('leaves a log that opens again although the provider gives two calls one id', async () => {
    const launch = { cwd: workspace(), patch: [AUTO_REVIEW] }
    const finish = { calls: [{ ...done('g1.1').calls![0], id: 'call_0' }] }
    const { sessionId } = await converse(home(), [AUTO, 'Go.'], [planWith('false'), finish, finish], launch)
    const { events } = await converse(home(), ['Hello.'], [], { ...launch, sessionId })
    expect(repliesIn(events).slice(1)).toEqual(Array(2).fill(expect.stringContaining('exit code 1')))
  })
})
