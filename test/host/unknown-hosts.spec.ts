import { describe, expect, it, onTestFinished } from 'vitest'
import { create, done, status, tasksOf, work } from '../../scripts/dsh/script.ts'
import { Host } from '../support/host.ts'
import { scenario } from '../support/scenario.ts'

/** Makes the real session of a chat differ, as that of a host which cannot be run here would. */
const redefine = (chat, name, value) => Object.defineProperty(chat.session, name, { value, configurable: true })

describe('a host with a format that the plugin does not know', () => {
  it('keeps the tools, is sent no message of ours, and is told so', async () => {
    // Nothing is stored, since this host could not load it again.
    const host = await new Host({ config: { autoContinue: true } }).boot()
    onTestFinished(() => host.close())
    const chat = await host.open()
    redefine(chat, 'header', { ...chat.session.header, version: 5 })
    await chat.say('Start.', [create(tasksOf(3)), work('a'), done('g1.1.1'), status()])
    expect(chat.replies[0]).toMatch(/^Created goal g1[^]*nothing is folded/)
    expect(chat.replies.at(-1)).toContain('g1.1.2 [current]')
    expect((await chat.command()).text).toContain('nothing is folded')
    expect([chat.logged('user/message').length, chat.logged('compaction/prune').length]).toEqual([1, 0])
  })
})

describe('a host whose log cannot be read', () => {
  it('has our tools refused with that reason, and goes on with the turn', async () => {
    const { chat } = await scenario()
    redefine(chat, 'snapshotEvents', () => undefined)
    await chat.say('Start.', [create(tasksOf(1)), work('a')])
    expect(chat.replies).toEqual([
      expect.stringContaining('no way to read the session log'),
      expect.stringContaining('<<a>>'),
    ])
    expect(await chat.command()).toEqual({ kind: 'error', text: expect.stringContaining('no way to read') })
    expect(chat.host.warnings.splice(0)).toEqual([expect.stringContaining('no way to read')])
    // The scenario ends by loading the plugin anew, which would rightly report the same.
    delete chat.session.snapshotEvents
  })
})

describe('a late answer to a question, which later hosts send as a message', () => {
  it("counts as the person's words", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1)), { text: 'And then', truncated: true }])
    expect((await chat.command()).text).toContain('Halted')
    const answer = { id: 'answer', role: 'user', content: [], source: { kind: 'user-question-reply' } }
    chat.session.append('user/message', answer, { surfaceOp: 'append' })
    expect((await chat.command()).text).not.toContain('Halted')
  })
})
