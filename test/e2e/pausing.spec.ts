import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { call, create, say, tasksOf, together } from '../../scripts/dsh/script.ts'
import { bash, bystander, converse, sharedHome, workspace } from './support.ts'

const home = sharedHome()

describe('a pause in the real dsh', () => {
  it('is pausing until a retry, the calls in hand, a subagent and a job have each ended', async () => {
    const [cwd, person] = [workspace(), bystander()]
    const [paused, report] = [Promise.withResolvers<string>(), Promise.withResolvers()]
    const waitFor = (file) => `until test -f ${file}; do sleep 0.1; done`
    const release = (file) => writeFileSync(join(cwd, file), '')
    const shows = (view) =>
      vi.waitFor(async () => expect(JSON.parse(await person.does('Panel'))).toMatchObject(view), 30_000)
    const retried = Promise.withResolvers()
    const ofParent = [
      create(tasksOf(2)),
      together(
        bash(waitFor('job'), { run_in_background: true }),
        call('subagent', { description: 'Look', prompt: 'Look around.', run_in_background: true }),
      ),
      () => person.does('/task-tree pause').then((reply) => (paused.resolve(reply), { error: 'SERVER' })),
      () => retried.promise,
    ]
    let parent
    function reply({ sessionId }) {
      if (sessionId !== (parent ??= sessionId)) return report.promise
      const turn = ofParent.shift() ?? say('I was woken.')
      return typeof turn === 'function' ? turn() : turn
    }
    async function watch() {
      expect(await paused.promise).toMatch(
        /^Pausing: waiting for the model's response, a subagent and a background job\./,
      )
      await shows({ pausing: true, waitsFor: ['retry', 'subagent', 'job'] })
      retried.resolve(bash(waitFor('call')))
      await shows({ pausing: true, waitsFor: ['calls', 'subagent'] })
      release('call')
      await shows({ pausing: true, busy: false, waitsFor: ['subagent', 'job'] })
      report.resolve(say('Nothing there.'))
      await shows({ pausing: true, busy: false, waitsFor: ['job'] })
      release('job')
      await shows({ pausing: false, waitsFor: [] })
      expect(await person.does('/task-tree')).toContain('Paused by you.')
      await person.does('Leave')
    }
    const running = converse(home(), ['Go.', 'Stay'], Array(20).fill(reply), { cwd, patch: [person.row] })
    const [{ requests, stderr }] = await Promise.all([running, watch()])
    expect(requests.filter(({ sessionId }) => sessionId === parent)).toHaveLength(4)
    expect(stderr).not.toContain('dsh-tree-task-machine:')
  })
})
