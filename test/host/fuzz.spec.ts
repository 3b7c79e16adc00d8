import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { rowsOf } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, tasksOf } from '../../scripts/dsh/script.ts'

const ids = fc.constantFrom(
  'g1',
  'g1.1',
  'g1.1.1',
  'G1.1.2 ',
  'g1.2',
  'g2',
  'g2.1',
  'g0',
  'g1.1.1.1',
  '__proto__',
  'r1',
  'r1-r9',
  'g1.detail',
  '',
)
const words = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('Fine', '{{x}}', '[', '\ud800', '\n', '(?<', 'x'.repeat(30_000)),
)
const item = fc.record(
  { title: words, detail: fc.option(words), steps: fc.array(words, { maxLength: 2 }) },
  { requiredKeys: ['title'] },
)
const items = fc.oneof(
  fc.array(item, { maxLength: 3 }),
  item,
  fc.array(item).map((list) => JSON.stringify(list)),
)
const mostly = (likely) => fc.oneof({ arbitrary: likely, weight: 6 }, { arbitrary: fc.jsonValue(), weight: 1 })
const FIELDS = {
  create: { title: words, tasks: items },
  plan: { parentId: ids, children: items },
  done: { id: ids, result: words },
  drop: { id: ids, reason: words },
  update: { id: ids, title: words, detail: words, check: words },
  note: { text: words, id: fc.constantFrom('', 'n1', 'N2', 'g1') },
  status: { id: ids },
  recall: { query: words, id: ids, ref: ids, offset: fc.integer() },
}
const calls = fc.oneof(
  ...Object.entries(FIELDS).map(([verb, fields]) => {
    const shape = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, mostly(value)]))
    return fc
      .oneof(fc.record(shape), mostly(fc.record(shape, { requiredKeys: [] })))
      .map((args) => call(`tree_task_${verb}`, args))
  }),
)
const verbs = fc.constantFrom(
  '',
  'status',
  'stats',
  'done',
  'drop',
  'stop',
  'reset',
  'note',
  'amend',
  'forget',
  'help',
  'toString',
  'Done',
)
const lines = fc.tuple(verbs, fc.oneof(ids, words), fc.oneof(fc.constant(''), words)).map((parts) => parts.join(' '))

describe('seeded nonsense', () => {
  it.each([1, 2, 3])(
    'as arguments and commands is accepted or refused by name, and replays (seed %i)',
    async (seed) => {
      const { chat } = await scenario({ invariants: false })
      const outcomes = new Set()
      const tree = async () => rowsOf((await chat.command()).text)
      await chat.ask(create(tasksOf(2, 0)))
      for (const input of await fc.sample(fc.oneof(calls, calls, lines), { seed, numRuns: 250 })) {
        const before = await tree()
        const { kind, text } =
          typeof input === 'string' ? await chat.command(input) : { kind: 'tool', text: await chat.ask(input) }
        const refused = kind === 'error' || text.startsWith('Error')
        outcomes.add(`${kind} ${refused}`)
        if (kind === 'tool') expect(text.length).toBeLessThanOrEqual(8000)
        if (kind === 'tool' && refused) expect(text).toMatch(/^Error: Refused \([a-z-]+\)\./)
        if (refused) expect(await tree()).toEqual(before)
      }
      expect(outcomes.size).toBe(4)
      expect((await chat.command()).text).not.toMatch(/could not be applied|Fault/)
    },
  )
})

describe('input at ten times each limit', () => {
  it('is refused by a host with a heap of 256 MB, within a minute', async () => {
    const script = fileURLToPath(new URL('../support/tenfold.ts', import.meta.url))
    const { stdout } = await promisify(execFile)(process.execPath, ['--max-old-space-size=256', script], {
      timeout: 60_000,
    })
    const replies = JSON.parse(stdout)
    expect(replies).toHaveLength(10)
    for (const reply of replies)
      expect(reply).toMatch(/^(Error: )?Refused \((over-limit|bad-arguments)\)\.[^]{10,400}$/)
  }, 90_000)
})
