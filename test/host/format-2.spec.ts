import { describe, expect, it, onTestFinished } from 'vitest'
import { done, recall, status } from '../../scripts/dsh/script.ts'
import { Host } from '../support/host.ts'
import { pictureOfLog, stateOfLog } from '../support/picture.ts'
import { occurrences, rowsOf } from '../support/requests.ts'
import { scenario, scratchFolder } from '../support/scenario.ts'
import { playSteeredJob, steeredHost } from '../support/steered-job.ts'
import { fixturesOf, resume } from '../support/stored-logs.ts'
import { workspace } from '../support/workspace.ts'

const { read, logOf } = fixturesOf(2)

const RECORDED = JSON.parse(read('state.json'))
const NOTES = ['Node 20 is the floor.', 'Staging only.', 'Port 5433, 端口', 'Be kind']
const ROWS = [
  'g3 [in progress] Add search',
  '  g3.4 [current] Fix first (reopened)',
  '  g3.1 [interrupted] Index',
  '    g3.1.1 [interrupted] Schema (reopened; has a check)',
  '    g3.1.2 [interrupted] Fill',
  '  g3.3 [pending] Rank',
  '  g3.2 [waiting] Query (waits for: the vendor)',
  '  g3.5 [pending] Ship',
  '  g3.6 [waiting] Audit (waits for: the auditor)',
]

describe.each(['native', 'code'] as const)('the %s session log of format 2', (mode) => {
  const [header, ...events] = logOf(mode)

  it('opens to the tree, the notes and the run that it was recorded with', () => {
    const picture = pictureOfLog(events)
    expect(picture).toEqual(RECORDED)
    expect(picture.notes.map(({ text }) => text)).toEqual(NOTES)
    expect([picture.run, picture.skipped]).toEqual([
      { busy: false, stopReason: 'paused', pausing: true, waitsFor: ['job'] },
      [],
    ])
  })

  it('has the same state as the job would leave today', async () => {
    expect(pictureOfLog((await playSteeredJob(mode)).chat.session.events)).toEqual(RECORDED)
  })

  it('resumes on the real host, where its folds stand and its work can be recalled', async () => {
    const chat = await resume((await scenario()).host, header, events)
    const { text } = await chat.command()
    expect([rowsOf(text), text]).toEqual([ROWS, expect.stringContaining('Paused by you.')])
    await chat.say('On.', [done('g3.4', 'Fixed now.')])
    expect(chat.seen).not.toMatch(/<<[cd]>>/)
    expect(chat.seen).toContain('Now: step g3.1.1 "Schema"')
    expect(NOTES.map((note) => occurrences(chat.seen, note))).toEqual([1, 1, 1, 1])
    expect(await chat.ask(recall({ query: '<<c>>' }))).toContain('work (node g3.4)')
  })

  it('resumes after a cut at any event, to the state of that moment, and runs no check', async () => {
    let runs = 0
    const host = await new Host({ root: scratchFolder(), ...steeredHost, tools: { bash: () => `${++runs}` } }).boot()
    onTestFinished(() => host.close())
    const moments = new Set()
    for (let length = 1; length <= events.length; length += 1) {
      const cut = `cut after ${length} events`
      const { nodes, notes } = pictureOfLog(events.slice(0, length))
      moments.add(JSON.stringify([nodes, notes]))
      const chat = await resume(host, { ...header, id: `cut-${length}` }, events.slice(0, length))
      await chat.say('Where are we?', [status()])
      expect(chat.endings.at(-1), cut).toBe('completed')
      expect(pictureOfLog(chat.session.events), cut).toMatchObject({
        nodes,
        notes,
        run: { pausing: false },
        skipped: [],
      })
      for (const { text } of notes) expect(JSON.stringify(chat.requests[0].messages), cut).toContain(text)
      for (const { messages } of chat.requests) expect(JSON.stringify(messages), cut).not.toContain('task-tree:record')
      await chat.handle.dispose()
    }
    // The start, and then one for each of the job's changes.
    expect(moments.size).toBe(25)
    expect([runs, ...host.model.faults, ...host.warnings]).toEqual([0])
  }, 240_000)
})

describe('format 2', () => {
  it("has a subagent's log that opens with its parent's notes, and needs no other session", async () => {
    const [header, ...events] = logOf('subagent')
    const chat = await resume((await scenario()).host, header, events)
    const { text } = await chat.command()
    expect(text.match(/(?<=^Note n\d: ").*(?=")/gm)).toEqual([...NOTES, 'Found by the subagent.'])
  })

  it('has a log that opens with the files that commands and a subagent changed, and needs no file system', async () => {
    const [header, ...events] = logOf('files')
    const chat = await resume((await scenario()).host, header, events)
    const filesOf = async (id) => /^Files written.*: (.*)/m.exec((await chat.command(`status ${id}`)).text)?.[1]
    expect(await Promise.all(['g1.1.1', 'g1.1.2', 'g1.1.3', 'g1'].map(filesOf))).toEqual([
      'src/a.ts, 文档/b c.md',
      'new.ts, old.ts',
      undefined,
      'notes.md, src/a.ts, 文档/b c.md, new.ts, old.ts',
    ])
  })

  // Recorded on DSH 0.2, without the host's own prompt and tools. The host in this process cannot load that format.
  it('has a log with checks under automatic review, which count as no calls of the model', () => {
    const [, ...events] = logOf('reviewed')
    const runs = events.filter(({ type }) => type === 'tool/ptc-dispatch')
    expect(runs.map(({ data }) => data.arguments.command)).toEqual(['false', 'true'])
    const state = stateOfLog(events)
    expect(state.transcript.calls.map(({ name }) => name.replace('tree_task_', '')).join(' ')).toBe(
      'create done read update done read',
    )
    expect(state.tracesOf('g1').changers).toEqual(new Set())
    expect(pictureOfLog(events)).toMatchObject({
      nodes: [{ phase: 'active' }, { phase: 'finished', outcome: { check: 'changed' } }, { phase: 'current' }],
      skipped: [],
    })
  })

  it('has an export that opens to the same goal and notes', async () => {
    const { chat, put } = await workspace()
    await chat.command(`import ${put('export.md', read('export.md'))}`)
    await chat.say('Go.')
    const { nodes, notes } = pictureOfLog(chat.session.events)
    // A file has no interrupted node, and its ids follow the order of its items.
    const kept = (node) => ({ ...node, id: '', phase: node.phase.replace('interrupted', 'pending') })
    expect(nodes.map(kept)).toEqual(RECORDED.nodes.filter(({ id }) => id.startsWith('g3')).map(kept))
    expect(notes.map(({ text, by }) => [text, by])).toEqual(RECORDED.notes.map(({ text, by }) => [text, by]))
  })
})
