import Pruner from '@deepseek-ai/dsh-compaction-tool-result-pruner'
import { describe, expect, it } from 'vitest'
import { recall, say, work } from '../../scripts/dsh/script.ts'
import { bestHit, readWhole, recallNow, show, showing } from '../support/recall.ts'
import { scenario } from '../support/scenario.ts'

const chores = (count) => Array.from({ length: count }, (_, at) => work(at, 8000))
const buried = (words) => `${'compiling module\n'.repeat(1000)}${words}\n${'compiling module\n'.repeat(1000)}`

describe('recall reaches what left the context', () => {
  it("by the host's compaction: the person's words, answers, notices and earlier summaries", async () => {
    const { host, chat } = await scenario({ compaction: {} })
    const words = 'Deploy to the Lisbon cluster only.\n\tNever on Fridays. 谢谢 😀'
    await chat.say(words, [...chores(2), say('The canary needs twenty minutes.')])
    await chat.notify([], 'Job 7 ended with E_QUOTA.')
    for (const summary of ['So far: a rollout.', 'So far: more.']) {
      await chat.say('Go on.', chores(2))
      host.model.summary = summary
      expect(await chat.compact()).not.toBeNull()
    }
    await host.restart()
    const replies = []
    for (const query of ['which cluster?', 'canary', 'E_QUOTA', 'rollout'])
      replies.push(await recallNow(chat, { query }))
    expect(replies.map((reply) => reply.split('\n')[1].replace(/ at offset.*/, ''))).toEqual([
      'm1 (the person wrote)',
      'm2 (you answered)',
      'm3 (a notice or summary, not from the person)',
      'm7 (a notice or summary, not from the person)',
    ])
    expect(await readWhole(chat, 'm1')).toBe(words)
    await chat.say('Where do we deploy?')
    expect(chat.seen).not.toContain('Lisbon')
    expect(await chat.ask(recall({ query: 'deploy cluster' }))).toContain('Lisbon')
  })

  it("by the host's pruner, which cuts the middle out of a result", async () => {
    const outputs = [buried('fatal: E_QUOTA')]
    const { host, chat } = await scenario({
      tools: showing(outputs),
      compaction: {},
      setup: (ctx) => ctx.plugin(Pruner),
    })
    host.model.contextWindow = 10_000
    await chat.say('Start.', [show(0), work('next', 50)])
    expect(chat.logged('compaction/summary')).toEqual([])
    expect(chat.seen).toContain('compiling module')
    expect(chat.seen).not.toContain('E_QUOTA')
    expect(bestHit(await recallNow(chat, { query: 'E_QUOTA' })).ref).toBe('r1')
    expect(await readWhole(chat, 'r1')).toBe(outputs[0])
  })

  it('by a trim in a session with no plan: results and old answers', async () => {
    const { chat } = await scenario({ tools: showing([buried('fatal: E_QUOTA')]), invariants: false })
    await chat.say('Start.', [show(0), say(buried('The canary needs twenty minutes.'))])
    for (let turn = 0; turn < 8; turn += 1) await chat.say('Go on.', chores(8))
    expect(chat.seen).not.toMatch(/E_QUOTA|canary/)
    expect(await recallNow(chat, { query: 'E_QUOTA' })).toMatch(/\nr1 show at offset/)
    expect(await recallNow(chat, { query: 'canary' })).toMatch(/\nm2 \(you answered\) at offset/)
  })

  it('and leaves out the words that are still in it', async () => {
    const { chat } = await scenario()
    await chat.say('Deploy to Lisbon.', [say('Lisbon it is.')])
    expect(await recallNow(chat, { query: 'Lisbon' })).toMatch(/^No match/)
  })
})
