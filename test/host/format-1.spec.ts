import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { Chat } from '../support/chat.ts'
import { scenario } from '../support/scenario.ts'
import { done, plan, recall, start, status, update } from '../../scripts/dsh/script.ts'
import { decode } from '../../src/host/decode.ts'
import { SessionState } from '../../src/state/session-state.ts'
import { goalsOf, phaseOf, runStatusOf, walk } from '../../machines/index.ts'

const read = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url), 'utf8')

describe.each(['native', 'code'])('the %s session log of format 1', (mode) => {
  const [header, ...events] = read(`session-${mode}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

  it('opens to the tree and the run that it was recorded with', () => {
    const state = new SessionState()
    for (const entry of events.map(decode)) if (entry) state.take(entry)
    const nodes = goalsOf(state.tree).flatMap((goal) => [...walk(goal)])
    const plain = nodes.map((node) => ({
      id: node.id,
      phase: phaseOf(node),
      title: node.title,
      detail: node.detail,
      check: node.check,
      outcome: node.outcome,
    }))
    expect(plain).toEqual(JSON.parse(read('tree.json')))
    expect(runStatusOf(state.journal.run)).toEqual({ busy: false, stopReason: 'paused' })
    expect(state.notices.skipped).toEqual([])
  })

  it('resumes on the real host, where its folds stand and its work can be recalled', async () => {
    const { host } = await scenario()
    await host.ctx.sessionPersistence.create(header)
    await host.ctx.sessionPersistence.append(header.id, events)
    const chat = new Chat(host, await host.resume(header.id))
    await chat.say('On.', [done('g3.2')])
    expect(chat.seen).not.toContain('<<a>>')
    expect(chat.seen).toContain('checkpoint of goal g3')
    expect(await chat.ask(recall({ query: '<<a>>' }))).toContain('work (node g2.1.1)')
  })

  it('goes on with the moves that came later, down to reopening the goal that a create dropped', async () => {
    const { host } = await scenario()
    await host.ctx.sessionPersistence.create(header)
    await host.ctx.sessionPersistence.append(header.id, events)
    const chat = new Chat(host, await host.resume(header.id))
    const moves = [plan('g3', ['Fix'], 'g3.2'), update('g3.2', { waitsFor: 'Rain' }), done('g3.3'), status()]
    await chat.say('On.', moves)
    expect(chat.replies.at(-1)).toMatch(/g3\.3 \[done\].*\n.*g3\.2 \[waiting\]/)
    await chat.command('reset')
    expect(await chat.ask(start('g1', 'Back to it.'))).toMatch(/Open again: g1, g1\.1\.\nNow: task g1\.1 "Abandoned"/)
  })
})
