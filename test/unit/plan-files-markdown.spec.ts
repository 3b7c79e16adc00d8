import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { emptyTree, stepTree } from '../../machines/index.ts'
import { LIMITS, Refused } from '../../src/protocol/contract.ts'
import { jumbledPlan, reading, sample, shapeOf } from '../support/plans.ts'
import { occurrences } from '../support/requests.ts'

const read = (text) => reading(text).goal
const shape = (text) => shapeOf(read(text))
const task = (text) => read(`# G\n${text}`).children[0]

describe('a plan that a person wrote', () => {
  it('gives tasks, steps, ticks, checks and the prose around them', () => {
    const goal = read(sample('search.md'))
    expect(shapeOf(goal)).toBe(
      'Add search(+Choose an index(+Compare FTS5 with a trigram index, +Write down the choice), Build the index(+Add the schema, Fill it from existing notes), Add the search box)',
    )
    expect(goal.detail).toBe(
      "Users can't find old notes. Search should cover titles and bodies.\n\nShip it behind a flag.",
    )
    expect(goal.children[0].closed).toEqual({
      as: 'done',
      text: 'Ticked in the imported plan.',
      by: 'person',
      check: 'none',
    })
    expect(goal.children[1]).toMatchObject({ detail: 'Keep it in the same database file.', check: 'npm test -- index' })
  })

  it('takes sub-headings for tasks, and keeps what is not work as detail', () => {
    const { goal, remarks } = reading(sample('phases.md'))
    expect(shapeOf(goal)).toBe(
      'Move to Postgres(Phase 1: Prepare(Add the driver, Port the migrations), Phase 2: Switch(Copy the data:, Flip the flag), Phase 3: Clean up)',
    )
    expect(goal.detail).toBe(
      '---\nowner: platform\ntags:\n  - database\n---\n\n## Background\n\nSQLite locks under load.\n\n## Out of scope\n\n- Sharding',
    )
    expect(goal.children[0].children[1].detail).toBe('- users\n- notes')
    expect(goal.children[1].children[0].detail).toBe('```sh\n# not a heading\n- not an item\n```')
    expect(remarks).toEqual([
      'Sections kept as detail: "Background" (line 9), "Out of scope" (line 35).',
      'Lists kept as detail: line 17.',
    ])
  })

  it('reads Chinese numbering and full-width forms', () => {
    const goal = read(sample('chinese.md'))
    expect(shapeOf(goal)).toBe('重构登录模块(准备(+阅读现有代码, 列出调用方), 实现(拆分会话逻辑, 补充测试), 发布)')
    expect(goal.children[1].children[1].check).toBe('npm test')
  })

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['tabs', (text) => text.replace(/^ {2}/gm, '\t')],
    ['one space', (text) => text.replace(/^ {2}/gm, ' ')],
    ['eight spaces', (text) => text.replace(/^ {2}/gm, ' '.repeat(8))],
    [
      'no-break spaces',
      (text) => text.replace(/^ {2}/gm, '\u00a0\u00a0').replaceAll('- [ ] ', '-\u00a0[\u00a0]\u00a0'),
    ],
    ['ideographic spaces', (text) => text.replace(/^ {2}/gm, '\u3000')],
    ["a terminal's colours", (text) => text.replace(/^.+$/gm, '\u001b[32m$&\u001b[0m')],
    ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
    ['doubled line ends', (text) => text.replaceAll('\n', '\r\r\n')],
    ['a setext title', (text) => text.replace('# Add search', 'Add search\n====')],
    ['a lesser title', (text) => text.replace('# ', '### ')],
    ['a title with no space', (text) => text.replace('# ', '#')],
    ['a full-width title', (text) => text.replace('# ', '＃')],
    ['a title with no mark', (text) => text.replace('# ', '')],
    ['a bold label', (text) => text.replace('Check:', '**Check:**')],
    ['a check as a bullet', (text) => text.replace('Check:', '- Check:')],
    ['an empty last item', (text) => text.replace('box\n', 'box\n- [ ]\n-\n')],
    ...['* ', '+ ', '• ', '•\t', '– ', '－', '1. ', '7) ', '1、', '（1）', 'a. ', '-', ''].map((bullet) => [
      `the marker "${bullet}"`,
      (text) => text.replace(/- (?=\[)/g, bullet),
    ]),
    ...[
      ['[]', '[X]'],
      ['[  ]', '[ x]'],
      ['［　］', '［ｘ］'],
      ['【】', '【√】'],
      ['☐', '☑'],
      ['⬜', '✅'],
    ].map(([open, done]) => [
      `the boxes ${open} and ${done}`,
      (text) => text.replaceAll('[ ]', open).replaceAll('[x]', done),
    ]),
  ])('gives the same goal with %s', (_, resave) => {
    const text = resave(sample('search.md'))
    expect(text).not.toBe(sample('search.md'))
    expect(read(text)).toEqual(read(sample('search.md')))
  })

  it.each([
    ['# G\n1. a\n  - b\n2. c', 'G(a(b), c)'],
    ['# G\n1. a\n- b\n- c\n2. d\n- e', 'G(a(b, c), d(e))'],
    ['# G\n1. a\n\n- b\n\n2. c\n\n- d', 'G(a(b), c(d))'],
    ['# G\n1. a\n2. b\n\nThen:\n- c\n- d', 'G(a, b, c, d)'],
    ['# G\n1. a\n1.1 b\n1.2 c\n2. d', 'G(a(b, c), d)'],
    ['# G\n1. a\n   a) b\n   b) c', 'G(a(b, c))'],
    ['# G\n- a\n* b\n\nThen:\n3. c', 'G(a, b, c)'],
    ['# G\n    - a\n    - b', 'G(a, b)'],
    ['# G\n- a\n  - b\nlazy\n  - c', 'G(a(b, c))'],
    ['# G\n- a\n---\n- b', 'G(a, b)'],
    ['# G\n## Tasks\n- a\n- b', 'G(a, b)'],
    ['# G\n## The work\n- a\n  - b', 'G(a(b))'],
    ['# G\n## Phase 1\n- a\n- b', 'G(Phase 1(a, b))'],
    ['# G\n## A\n### a\n- x\n## B\n- b', 'G(A(a), B(b))'],
    ['# G\n## A\nprose\n## B\nprose\n## Notes\n- x', 'G(A, B)'],
    ['# G\n**A**\n- a\n\n**B**\n- b', 'G(A(a), B(b))'],
    ['# G\n- a\n## Notes\n- [ ] b', 'G(Notes(b))'],
    ['# G\n## [x] A\n- a\n## B\n- b', 'G(+A(+a), B(b))'],
    ['# G\n## To do\n- a\n## Done\n- b', 'G(To do(a), +Done(+b))'],
    ['# G\n\nThe long\nway\n---\n- a\n  - b', 'G(a(b))'],
    ['# G\n<details>\n- a\n</details>', 'G(a)'],
    ['# G\n- a\n<!--\n- b\n-->\n> - c', 'G(a)'],
    ['# G\n1.5 GB is needed.\nJ. Doe agrees.\n-v is a flag\n#tag\n*so* is this\n\n- a', 'G(a)'],
    ['# G\n- [x](http://localhost) a\n- [1] b', 'G([x](http://localhost) a, [1] b)'],
    ['# G\n- [-] c\n  - [ ] d\n  - [x] e\n- [ ] ~~f~~\n- [ ] g', 'G(-c(-d, +e), -f, g)'],
    ['# G\n- ✅ a\n  - b\n- ~~c~~\n- d', 'G(+a(+b), -c, d)'],
    ['# G\n- Use `Map<K, V>` for **all** of a_b', 'G(Use `Map<K, V>` for **all** of a_b)'],
    ['- Author: me\n\n# G\n- a', 'G(a)'],
    ['- a\n- b', 'file(a, b)'],
    ['Do these today:\n- a', 'file(a)'],
    ['## A\n- a\n## B\n- b', 'file(A(a), B(b))'],
    ['---\ntitle: "T"\n---\n- a', 'T(a)'],
  ])('reads %j as %s', (text, expected) => expect(shape(text)).toBe(expected))

  it('joins a title that an editor wrapped, and takes other lines for detail', () => {
    const long = 'Add an index on the owner column of the notes table so that the'
    expect(task(`- ${long}\n  list loads fast\n  Ask first.`)).toMatchObject({
      title: `${long} list loads fast`,
      detail: 'Ask first.',
    })
    expect(task('- Deploy\n  use the blue cluster')).toMatchObject({ title: 'Deploy', detail: 'use the blue cluster' })
  })

  it('takes only code for a check, and a result only from a ticked item', () => {
    expect(task('- a\n  Check: that it loads')).toEqual({ title: 'a', detail: 'Check: that it loads', children: [] })
    expect(task('- [ ] a\n  Result: a page')).toEqual({ title: 'a', detail: 'Result: a page', children: [] })
    expect(task('- [x] a\n  Check: `x`\n  Result: a page').closed).toEqual({
      as: 'done',
      text: 'a page',
      by: 'person',
      check: 'overridden',
    })
  })

  it('keeps every word of a jumbled file once, in a goal that the machines accept, or refuses it with a line', async () => {
    let accepted = 0
    const property = fc.property(jumbledPlan, ({ text, words }) => {
      let goal
      try {
        goal = read(text)
      } catch (error) {
        expect(error).toBeInstanceOf(Refused)
        expect(error.message).toMatch(/^Line \d+: |^It has no tasks/)
        return
      }
      accepted += 1
      const kept = JSON.stringify(goal)
      // Steps that stood deeper repeat the words of what they stood under.
      const most = kept.includes(' › ') ? Infinity : 1
      expect(words.filter((word) => !kept.includes(word) || occurrences(kept, word) > most)).toEqual([])
      expect(stepTree(emptyTree, { type: 'create', goal, by: 'person' }).refusal).toBeUndefined()
    })
    await fc.assert(property, { seed: 7, numRuns: 2000 })
    expect(accepted).toBeGreaterThan(1000)
  })
})

describe('a file that is unclear or too big', () => {
  const many = (count, row) => Array.from({ length: count }, (_, at) => row(at)).join('\n')

  it.each([
    ['nothing', '', /^It has no tasks/],
    ['only prose', '# G\nSome words.', /^It has no tasks/],
    ['two titles', '# G\n- a\n# H\n- b', /^Line 3: This is a second title.*"##"/],
    ['tasks above the title', '- [ ] a\n# G\n- b', /^Line 1: This list comes before the title/],
    ['open boxes under "Rollback"', '# G\n- [ ] a\n## Rollback\n- [ ] b', /^Line 3: .*not to be done/],
    ['list after list with no heading', `# G\n${'Words.\n- a\n- b\n\n'.repeat(6)}`, /^Line 23: This is the sixth list/],
    ['a list among many sections of prose', '# G\n## A\nx\n## B\ny\n## C\n- z', /^It has no tasks/],
    ['an unknown mark', '# G\n- [/] a', /^Line 2: The mark in this box is unclear/],
    ['an item with no title', '# G\n- [ ]\n  - a', /^Line 2: This has no title/],
    ['an unclosed fence', '# G\n- a\n  ```\n- b', /^Line 3: .*never closed/],
    ['an unclosed comment', '# G\n- a\n<!-- later\n- b', /^Line 3: .*never closed/],
    ['two checks', '# G\n- a\n  Check: `x`\n  Check: `y`', /^Line 4: This is the second check/],
    ['a newer format', '<!-- dsh-tree-task-machine plan, format 3 -->\n# G\n- a', /^Line 1: .*Update/],
  ])('is refused for %s', (_, text, message) => expect(() => read(text)).toThrow(message))

  it.each([
    ['result', LIMITS.text, (size) => `  - [x] a\n    Result: ${'r'.repeat(size)}`],
    ['check', LIMITS.check, (size) => `  - a\n    Check: \`${'c'.repeat(size)}\``],
    ['node', LIMITS.children, (size) => `- a\n${many(size, () => '  - b')}`],
  ])('may have a %s at its limit, and is told the line of one past it', (what, limit, body) => {
    const file = (size) => `# G\n- first\n${body(size)}`
    expect(read(file(limit)).title).toBe('G')
    expect(() => read(file(limit + 1))).toThrow(
      new RegExp(`^Line 3: .*A ${what} has .* the limit is ${limit.toLocaleString('en-US')}`),
    )
  })

  const fill = (unit) => unit.repeat(300_000 / unit.length)
  const MARKERS = ['1.', '1.1', '1.1.1', '(1)', 'a.', '-']

  // A quadratic reader would need minutes for any of these, and so could not pass.
  it.each([
    ['bullets on one line', () => `${fill('- ')}a`],
    ['deep nesting', () => many(300, (at) => MARKERS.map((marker) => `${' '.repeat(at)}${marker} [ ] a`).join('\n'))],
    ['brackets', () => `- ${fill('[')}`],
    ['asterisks', () => fill('*a ')],
    ['backticks', () => `- a\n  Check: ${fill('`')}\n${fill('`')}a\``],
    ['spaces', () => `- a${fill(' ')}b`],
    ['quotes', () => fill('> # a\nb\n')],
    ['labels', () => fill('Detail:\n> a\n')],
    ['link definitions', () => fill('[a\n')],
    ['items', () => fill('- a\n')],
    ['headings', () => fill('## a\n')],
    ['headings over lists', () => fill('## a\n- b\n')],
  ])('is read to the end, or to a limit, with a great many %s', (_, body) => {
    let outcome
    try {
      outcome = read(`# G\n${body()}\n\n- [ ] last`).children.at(-1).title
      read(`# G\n${body()}\n\n- last`)
    } catch (error) {
      outcome = error.message
    }
    expect(outcome).toMatch(/^last$|^a$|^Line \d+: .*A node has .* children/)
  })
})
