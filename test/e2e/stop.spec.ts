import { describe, expect, it } from 'vitest'
import { create, say, tasksOf } from '../../scripts/dsh/script.ts'
import { bystander, converse, sharedHome, workspace } from './support.ts'

const home = sharedHome()

describe("a Stop before the provider's first byte", () => {
  it('still holds auto-continue if dsh restarts at once', async () => {
    const person = bystander()
    const launch = { cwd: workspace(), config: { enabled: true, autoContinue: true } }
    const neverAnswered = () => person.does('Stop').then(() => new Promise<never>(() => {}))
    const script = [create(tasksOf(2)), neverAnswered]
    const { sessionId } = await converse(home(), ['Go.'], script, { ...launch, patch: [person.row] })
    const lines = ['What happened?', '/task-tree']
    const { requests, replies } = await converse(home(), lines, [say('You stopped me.')], { ...launch, sessionId })
    expect([requests.length, replies[0].text]).toEqual([1, expect.stringContaining('you pressed Stop')])
  })
})
