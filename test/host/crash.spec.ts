import { describe, expect, it, onTestFinished } from 'vitest'
import { Host } from '../support/host.ts'
import { jobTools, playJob } from '../support/recorded-job.ts'
import { rowsOf } from '../support/requests.ts'
import { scenario, scratchFolder } from '../support/scenario.ts'
import { resume } from '../support/stored-logs.ts'
import { program, status } from '../../scripts/dsh/script.ts'

describe.each(['native', 'code'] as const)('a log in %s mode that a crash cut after any event', (mode) => {
  it('resumes to the tree of that moment, valid requests, and each fold at most once', async () => {
    const wrap = mode === 'code' ? (reply) => program(reply) : (reply) => reply
    const { chat } = await scenario({ mode, tools: jobTools })
    await playJob(chat, wrap)
    const { events, header } = chat.session

    const root = scratchFolder()
    const host = await new Host({ root, tools: jobTools }).boot()
    onTestFinished(() => host.close())
    const trees = []
    for (let length = 1; length <= events.length; length += 1) {
      const resumed = await resume(host, { ...header, id: `cut-${length}` }, events.slice(0, length))
      const rows = rowsOf((await resumed.command()).text)
      if (rows.join() !== trees.at(-1)?.join()) trees.push(rows)
      expect(rows.filter((row) => /\[(current|checkpoint)\]/.test(row))).toHaveLength(
        /^g\d \[in progress/.test(rows[0] ?? '') ? 1 : 0,
      )

      await resumed.say('Where are we?', [status()])
      expect(resumed.endings.at(-1)).toBe('completed')
      expect(rowsOf(resumed.replies.at(-1))).toEqual(rows)
      const summaries = resumed
        .logged('user/message')
        .flatMap(({ data }) => /^task-tree:summary:([^:,]+)/.exec(data.id)?.[1] ?? [])
      expect(new Set(summaries).size, `cut after ${length} events`).toBe(summaries.length)
      if (rows.join().includes('g2.1.1 [done]')) expect(resumed.seen).not.toContain('<<b>>')
      for (const { data } of resumed.logged('user/message').filter((event) => event.data.source.kind === 'user')) {
        expect(resumed.requests.at(-1).messages.filter((message) => message.id === data.id)).toHaveLength(1)
      }
      await resumed.handle.dispose()
    }
    // No plan, and then one tree for each of the job's eleven moves.
    expect(trees).toHaveLength(12)
    expect(trees.at(-1)).toEqual(rowsOf((await chat.command()).text))
    expect([...host.model.faults, ...host.warnings]).toEqual([])
  }, 240_000)
})
