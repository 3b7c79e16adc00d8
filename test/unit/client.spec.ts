import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Feed } from '../../src/ui/client/model/feed.ts'
import { defineRows, FOLD_ROW } from '../../src/ui/client/host/rows.ts'
import { DICTIONARIES } from '../../src/ui/client/locales/index.ts'
import { saidIn } from '../../src/ui/client/model/calls.ts'
import { relativeTo } from '../../src/ui/client/model/format.ts'
import { linesToPlace } from '../../src/ui/client/model/moves.ts'
import { currentPath, nodeAt, progressOf } from '../../src/ui/client/model/nodes.ts'
import { moveFor, pruned, rowsOf } from '../../src/ui/client/model/rows.ts'
import { statusOf } from '../../src/ui/client/model/status.ts'

const node = (id, phase, title, more = {}) => ({ id, phase, title, ...more })
const goal = node('g1', 'active', 'Ship', {
  children: [
    node('g1.1', 'finished', 'Parser', { children: [node('g1.1.1', 'finished', 'Lex')] }),
    node('g1.2', 'active', 'Docs', {
      children: [node('g1.2.1', 'dropped', '写中文手册'), node('g1.2.2', 'current', 'Guide')],
    }),
    node('g1.3', 'pending', 'Release'),
  ],
})
const idsOf = (rows) => rows.map((row) => row.node.id)

describe('the bundle', () => {
  it("registers under the package's name, and requires only React", () => {
    execFileSync(process.execPath, ['scripts/build-client.mjs'])
    const source = readFileSync('lib/client.cjs', 'utf8')
    const required = new Set([...source.matchAll(/\b(?:require|import)\(([^)]*)\)/g)].map(([, name]) => name))
    expect(required).toEqual(new Set(['"react"', '"react/jsx-runtime"']))
    expect(source).not.toMatch(/xstate\.|ZodError/)

    const { id, factory } = runInNewContext(source, { window: { __ModuleLoader__: { load: (given) => given } } })
    expect(id).toBe(JSON.parse(readFileSync('package.json', 'utf8')).name)
    expect(Object.keys(factory(() => ({ createContext() {}, memo() {} }))).toSorted()).toEqual(['apply', 'inject'])
  })
})

describe('the dictionaries', () => {
  it('fill the same blanks in both languages', () => {
    const blanksOf = (dictionary) =>
      Object.entries<string>(dictionary).map(([phrase, text]) => [phrase, text.match(/\{\w+\}/g)?.toSorted()])
    expect(blanksOf(DICTIONARIES.zh)).toEqual(blanksOf(DICTIONARIES.en))
  })
})

describe('the outline', () => {
  it('counts progress in leaves, without dropped ones', () => {
    expect(progressOf(goal)).toEqual({ done: 1, total: 3 })
  })

  it('finds the current path, and a node by its id', () => {
    expect(currentPath(goal).map(({ id }) => id)).toEqual(['g1', 'g1.2', 'g1.2.2'])
    expect(['g1.2.2', 'g2', 'g1.3.1', 'nonsense', ''].flatMap((id) => nodeAt([goal], id)?.title ?? [])).toEqual([
      'Guide',
    ])
  })

  it('is pruned to what was found and its ancestors', () => {
    const found = pruned([goal], (id) => ['g1.1', 'g1.2.1'].includes(id))
    expect(idsOf(rowsOf(found, () => true))).toEqual(['g1', 'g1.1', 'g1.2', 'g1.2.1'])
  })
})

it('puts a node in the place of any sibling, and none in that of another', () => {
  const order = ['a', 'b', 'c', 'd']
  const after = (now, line) => {
    const [, id, before] = line.split(' ')
    return now.flatMap((each) => (each === id ? [] : each === before ? [id, each] : each))
  }
  for (const id of order)
    for (const [index, target] of order.entries())
      expect(linesToPlace(order, id, target).reduce(after, order)).toEqual(
        order.filter((each) => each !== id).toSpliced(index, 0, id),
      )
  expect(linesToPlace(order, 'a', 'z')).toEqual([])
})

it('asks once more for any number of changes during a request, and again after a failure', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const ask = vi.fn().mockResolvedValueOnce('old').mockRejectedValueOnce(new Error('away')).mockResolvedValue('new')
  const feed = Object.assign(new Feed(ask), { followers: 1 })
  const told: object[] = []
  feed.store.subscribe(() => told.push(feed.store.get()))
  for (let stamp = 0; stamp < 160; stamp += 1) feed.want(String(stamp))
  await vi.runAllTimersAsync()
  expect(told).toEqual([{ answer: 'old' }, { answer: 'old', failure: 'away' }, { answer: 'new' }])
})

describe('a key in the tree', () => {
  const rows = rowsOf([goal], ({ id }) => id !== 'g1.1')
  it.each([
    ['ArrowDown', 'g1.1', 'select g1.2'],
    ['ArrowDown', 'g1.3', 'select g1.3'],
    ['ArrowDown', 'a hidden row', 'select g1'],
    ['ArrowUp', 'g1', 'select g1'],
    ['ArrowRight', 'g1.1', 'toggle g1.1'],
    ['ArrowRight', 'g1.2', 'select g1.2.1'],
    ['ArrowRight', 'g1.2.1', 'select g1.2.1'],
    ['ArrowLeft', 'g1.2', 'toggle g1.2'],
    ['ArrowLeft', 'g1.2.2', 'select g1.2'],
    ['Enter', 'g1.1', 'toggle g1.1'],
    ['PageDown', 'g1', 'select g1.2.1'],
    ['End', 'g1', 'select g1.3'],
    ['Home', 'g1.3', 'select g1'],
    ['Tab', 'g1', undefined],
  ])('%s at %s gives: %s', (key, id, expected) => {
    const move = moveFor(key, rows, idsOf(rows).indexOf(id), 3)
    expect(move && ('toggle' in move ? `toggle ${move.toggle.node.id}` : `select ${move.select}`)).toBe(expected)
  })
})

describe('the status', () => {
  it.each([
    ['current', { busy: true }, 'Working'],
    ['current', {}, 'Waiting'],
    ['checkpoint', { busy: true }, 'Checkpoint'],
    ['checkpoint', {}, 'Waiting, the model stopped at a checkpoint'],
    ['current', { waitsFor: ['subagent', 'job'] }, 'Working, in a subagent'],
    [
      'current',
      { busy: true, stopReason: 'paused', pausing: true, waitsFor: ['calls'] },
      'Pausing, until the running calls end',
    ],
    [
      'current',
      { stopReason: 'paused', pausing: true, waitsFor: ['job'] },
      'Pausing, a background job is still running',
    ],
    ['checkpoint', { stopReason: 'stuck' }, 'Paused, calls refused at a checkpoint'],
    ['current', { busy: true, stopReason: 'stopped' }, 'Working, no automatic rounds'],
    ['current', { busy: true, stopReason: 'interrupted' }, 'Working'],
    ['current', { stopReason: 'capped' }, 'Halted, round limit reached'],
    ['finished', { stopReason: 'capped' }, 'Done'],
  ] as const)('of a %s goal with %j is "%s"', (phase, run, expected) => {
    const { word, why } = statusOf(node('g1', phase, 'Goal'), {
      busy: false,
      stopReason: null,
      pausing: false,
      waitsFor: [],
      ...run,
    })
    expect([word, ...(why ? [why] : [])].map((phrase) => DICTIONARIES.en[phrase]).join(', ')).toBe(expected)
  })
})

describe('a call', () => {
  const shown = (name, input) => ({ id: '', name, input })

  it('is read with lists as JSON text, as one object and as plain titles', () => {
    const tasks = JSON.stringify(['Plain', { title: 'Full', steps: { title: 'Only' } }])
    const { children } = saidIn(shown('tree_task_create', JSON.stringify({ title: 'Goal', tasks })))
    expect(children).toMatchObject([{ title: 'Plain' }, { title: 'Full', children: [{ title: 'Only' }] }])
  })

  it.each([
    undefined,
    '',
    '{"title":',
    'null',
    '[1]',
    '{"id":{},"title":7,"result":[],"tasks":[null,[[]],{"title":{}}]}',
  ])('with the arguments %s gives only empty texts', (input) => {
    const { children, ...texts } = saidIn(shown('tree_task_create', input))
    expect(new Set([...Object.values(texts), ...children.map(({ title }) => title)])).toEqual(new Set(['']))
  })
})

describe('a fold row', () => {
  const definitions: object[] = []
  defineRows({ register: (definition) => definitions.push(definition) })
  const { match, start } = Object(definitions.find((each) => Object(each).kind === FOLD_ROW))
  const replace = (id) => ({
    type: 'user/message',
    seq: 9,
    surfaceOp: { op: 'replace', startSeq: 3, endSeq: 4 },
    sourceEventSeqs: [3, 4],
    data: { id, source: { kind: 'plugin:any' }, content: [{ type: 'text', text: 'Kept' }] },
  })

  it('takes its price only from the event just before it', () => {
    const foldedAfter = (startSeq) =>
      start({}, { event: replace('task-tree:summary:g1.1:x') }, { previous: () => ({ startSeq, state: 500 }) }).folded
    expect([foldedAfter(8), foldedAfter(5)]).toEqual([500, undefined])
  })

  it("is made for the plugin's replace, and not for another's or for an unreadable event", () => {
    expect(match(replace('task-tree:digest:g1:x'))).toEqual({ id: '9', role: 'start' })
    expect([match(replace('compaction')), match({ type: 'user/message', data: {} })]).toEqual([null, null])
  })
})

it('shortens a path only when it lies in the working folder', () => {
  expect(['/app/a.ts', '/apple/a.ts', 'b.ts'].map((path) => relativeTo('/app', path))).toEqual([
    'a.ts',
    '/apple/a.ts',
    'b.ts',
  ])
})
