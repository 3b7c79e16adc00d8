import { describe, expect, it } from 'vitest'
import { stateOfLog } from '../support/picture.ts'
import { scenario } from '../support/scenario.ts'
import { fixturesOf, resume } from '../support/stored-logs.ts'
import { done, plan, recall, start, status, update } from '../../scripts/dsh/script.ts'
import { goalsOf, phaseOf, runStatusOf, walk } from '../../machines/index.ts'

const { read, logOf } = fixturesOf(1)

describe.each(['native', 'code'])('the %s session log of format 1', (mode) => {
  const [header, ...events] = logOf(mode)

  it('opens to the tree and the run that it was recorded with', () => {
    const state = stateOfLog(events)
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
    const chat = await resume((await scenario()).host, header, events)
    await chat.say('On.', [done('g3.2')])
    expect(chat.seen).not.toContain('<<a>>')
    expect(chat.seen).toContain('checkpoint of goal g3')
    expect(await chat.ask(recall({ query: '<<a>>' }))).toContain('work (node g2.1.1)')
  })

  it('goes on with the moves that came later, down to reopening the goal that a create dropped', async () => {
    const chat = await resume((await scenario()).host, header, events)
    const moves = [plan('g3', ['Fix'], 'g3.2'), update('g3.2', { waitsFor: 'Rain' }), done('g3.3'), status()]
    await chat.say('On.', moves)
    expect(chat.replies.at(-1)).toMatch(/g3\.3 \[done\].*\n.*g3\.2 \[waiting\]/)
    await chat.command('reset')
    expect(await chat.ask(start('g1', 'Back to it.'))).toMatch(/Open again: g1, g1\.1\.\nNow: task g1\.1 "Abandoned"/)
  })
})
