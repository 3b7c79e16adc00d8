import { describe, expect, it } from 'vitest'
import { requestText } from '../support/requests.ts'
import { scratchFolder } from '../support/scenario.ts'
import { ARMS } from './context/arms.ts'
import { figuresOf } from './context/figures.ts'
import { treePlanner } from './context/planners.ts'
import { stepsOf, type Recording } from './context/recording.ts'
import { replay } from './context/replay.ts'
import { storedRun } from './context/stored.ts'
import { syntheticRecording } from './context/synthetic.ts'

const user = { t: 'user', text: 'u'.repeat(84) }
const step = (...calls) => ({ t: 'step', text: '', reasoning: '', calls })
const answer = { ...step(), text: 'a'.repeat(84) }
const shell = (size, words = '') => ({
  name: 'bash',
  args: { command: 'c'.repeat(66) },
  result: words.padEnd(size, '.'),
})
const shells = (count, size) => Array.from({ length: count }, () => step(shell(size)))
/** One letter an item: pending, completed, or a dash for one that is not in the list. */
const items = (letters) =>
  letters
    .split('')
    .flatMap((letter, id) =>
      letter === '-' ? [] : { id, status: letter === 'c' ? 'completed' : 'pending', title: `Item ${id}` },
    )
const todo = (letters) => ({ ...step(), todo: items(letters) })
const recording = (...records) => ({ name: 'test', records: records.flat() }) as Recording

describe('the replayed model', () => {
  it('turns each change of the todo list into tree calls', () => {
    const planner = treePlanner()
    const brief = (calls) => calls?.map(({ name, args }) => `${name.slice(10)} ${args.id ?? ''}`.trim()).join()
    const moves = ['ppp', 'ppp', 'pcpp', 'pc-p', 'cc-c', 'cc-c', '----p', '-----p'].map((letters) => [
      brief(planner.write(items(letters))),
      brief(planner.owed()),
    ])
    expect(moves).toEqual([
      ['create', undefined],
      ['status', undefined],
      ['plan,done g1.1', undefined],
      ['drop g1.3', undefined],
      ['done g1.2,done g1.4', 'done g1'],
      ['status', undefined],
      ['create', undefined],
      ['drop g2,create', undefined],
    ])
  })
})

describe('a replay', () => {
  it('bills exactly the fixed prefix and the recorded text', async () => {
    const { bills, shares } = await replay(recording(user, step(shell(384)), answer), ARMS.stock)
    expect(bills).toEqual([
      { input: 8025, hit: 0, output: 25, auxiliary: false },
      { input: 8150, hit: 8050, output: 25, auxiliary: false },
    ])
    expect(shares).toMatchObject({ fixed: 16_000, own: 0, person: 50, recent: 125 })
  })

  it('makes one request a step, with messages in mid-turn, in a row, or none between two turns', async () => {
    const run = await replay(
      recording(user, user, step(shell(9)), user, answer, answer, user, step(shell(9))),
      ARMS.stock,
    )
    expect(run).toMatchObject({ bills: { length: 4 }, written: 4, lost: 0 })
  })

  it('bills one more request for the moves that a failure beside them gets refused', async () => {
    const requestsWith = async (ending) => {
      const finishing = { ...step({ ...shell(0), result: `Built.${ending}` }), todo: items('ccp') }
      return (await replay(recording(user, todo('ppp'), finishing, answer), ARMS.defaults)).bills.length
    }
    expect([await requestsWith(''), await requestsWith('\n[exit code: 1]')]).toEqual([3, 4])
  })

  it("bills the host's summariser, and counts the words that it took", async () => {
    const run = await replay(recording(user, shells(30, 8000), answer), ARMS.compaction)
    expect(run.bills.filter(({ auxiliary }) => auxiliary)).toMatchObject([{ output: (13_300 + 16) / 4 }])
    expect(run.lost).toBe(1)
  })

  it('counts each request that holds half a character', async () => {
    const run = await replay(recording(user, step(shell(9, '\ud83d')), step(shell(9)), answer), ARMS.stock)
    expect(run.invalid).toBe(2)
  })

  it("words reads and failures as DSH's tools do, in the arm for that", async () => {
    const read = { name: 'read', args: { file_path: '/a.ts' }, result: '     1→one\n2\ttwo' }
    const failures = [
      { ...shell(0, 'Exit code 2\nno'), error: true },
      { ...read, result: 'gone', error: true },
    ]
    let last
    await replay(recording(user, step(read, ...failures), answer), ARMS.worded, (request) => (last = request))
    expect(requestText(last)).toContain('<content>\n1: one\n2: two\n</content>\nno\n[exit code: 2]\nError: gone')
  })

  it('is kept for an arm without the plugin, until its recording changes', async () => {
    const folder = scratchFolder()
    let boots = 0
    const arm = { name: 'counted', setup: () => (boots += 1) }
    const first = await storedRun(recording(user, answer), arm, folder)
    expect(await storedRun(recording(user, answer), arm, folder)).toEqual(first)
    expect(boots).toBe(1)
    expect((await storedRun(recording(user, step(shell(9)), answer), arm, folder)).bills).toHaveLength(2)
  })

  it('is valid in every arm on a synthetic session, and saves input with default settings', async () => {
    const session = syntheticRecording(1)
    expect(syntheticRecording(1)).toEqual(session)
    const stock = await replay(session, ARMS.stock)
    expect(stock.detours).toEqual([])
    for (const arm of Object.values(ARMS)) {
      const run = await replay(session, arm)
      const figures = figuresOf([{ name: '', hasPlan: true, steps: stepsOf(session).length, run, stock }])
      expect(figures.invalid).toBe(0)
      if (arm !== ARMS.defaults) continue
      expect(figures).toMatchObject({ lost: 0, extraCalls: 0 })
      expect(figures.input).toBeLessThan(1)
      expect(figures.claimed).toBeGreaterThan(0)
    }
  })
})

describe('a detour', () => {
  const buried = (words) => `${'.\n'.repeat(2000)}${words}\n${'.\n'.repeat(2000)}`
  const read = { name: 'read', args: { file_path: '/a.ts' }, result: buried('  total += "x"\n  go(feeRate)') }
  const edit = { name: 'edit', args: { file_path: '/a.ts' }, result: 'Edited.', lines: ['total += "x"'] }
  const needing = (name, ...calls) => ({ ...step(...calls), needs: [{ name, call: 1 }] })
  const masked = (first, ...more) => recording(user, step(first), shells(20, 8000), ...more, answer)

  it('reads a file again once, and only when its lines have left the context', async () => {
    const session = masked(read, needing('feeRate', edit), step(edit))
    const [stock, run] = [await replay(session, ARMS.stock), await replay(session, ARMS.masking)]
    const source = { tool: 'read', age: 21 }
    expect(stock.detours).toEqual([])
    expect(run.detours).toEqual([
      {
        step: 22,
        by: ['re-read'],
        lacks: [
          { kind: 'lines', what: '/a.ts', source },
          { kind: 'name', what: 'feeRate', source },
        ],
      },
    ])
    expect(run.bills).toHaveLength(stock.bills.length + 1)
    expect(run.bills[22].input - run.bills[21].input).toBeGreaterThan(2000)
  })

  it("is not made for lines that a call's arguments show", async () => {
    const write = { name: 'write', args: { file_path: '/a.ts', content: read.result }, result: 'Written.' }
    expect((await replay(masked(write, step(edit)), ARMS.masking)).detours).toEqual([])
  })

  it('repeats the call that showed a name, where there is no recall', async () => {
    const run = await replay(masked(shell(0, buried('feeRate')), needing('feeRate', shell(9))), ARMS.masking)
    expect(run.detours).toMatchObject([{ by: ['repeat'] }])
  })

  it.each([
    ['feeRate', [['recall']]],
    ['qqqZzz', [['recall'], ['repeat']]],
  ])('recalls %s, and repeats the call only if that finds nothing', async (name, ways) => {
    const work = [step(shell(0, buried('feeRate'))), todo('cp'), ...shells(2, 9)]
    const run = await replay(recording(user, todo('pp'), work, needing(name, shell(9)), answer), ARMS.folds)
    expect(run.detours.map(({ by }) => by)).toEqual(ways)
  })
})
