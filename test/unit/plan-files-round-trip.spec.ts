import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import markdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { draftOf, emptyTree, isVisible, phaseOf, stepTree, walk } from '../../machines/index.ts'
import { writeMarkdown } from '../../src/plan-files/write-markdown.ts'
import { oneLine } from '../../src/protocol/strings.ts'
import { fixturePath, hostileText, reading, sample } from '../support/plans.ts'

const title = hostileText.map(oneLine).filter(isVisible)
const maybe = (text) => fc.oneof(fc.constant(''), text)
const check = maybe(hostileText.map((text) => text.trim()))
const wording = { title, detail: maybe(hostileText), check }
const task = fc.record({ ...wording, children: fc.array(fc.record(wording), { maxLength: 2 }) })
const draft = fc.record({ ...wording, children: fc.array(task, { minLength: 1, maxLength: 3 }) })
const by = fc.constantFrom('model', 'person')
const move = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({ type: fc.constant('done'), result: hostileText, by, checkMet: fc.constant(true) }),
  },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('drop'), reason: maybe(hostileText), by }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('update'), wording: fc.record({ check }) }) },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('update'), wording: fc.constant({}), waitsFor: check }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('start'), reason: hostileText, by }) },
)

const start = (goal) => stepTree(emptyTree, { type: 'create', goal, by: 'person' }).tree

/** A goal as the machines leave it after some moves. */
const goals = fc
  .tuple(draft, fc.array(fc.tuple(fc.nat(), move), { maxLength: 30, size: 'max' }))
  .map(([goal, moves]) => {
    let tree = start(goal)
    const ids = [...walk(tree.goal)].map(({ id }) => id)
    for (const [pick, event] of moves) tree = stepTree(tree, { ...event, id: ids[pick % ids.length] }).tree
    return tree.goal
  })

/** All that a file keeps of a node: it gives new ids, and does not say which nodes had begun. */
const kept = (node) => JSON.parse(JSON.stringify(draftOf(node), (key, value) => (key === 'number' ? undefined : value)))

/** Through the file's bytes and the log's text, as an import goes. */
function reimport(text) {
  const { goal, remarks } = reading(Buffer.from(text).toString())
  expect(remarks).toEqual([])
  return start(goal).goal
}

describe('an export', () => {
  it('imports to the very same goal, whatever its text', async () => {
    const [outcomes, seen] = [new Set(), new Set()]
    const property = fc.property(goals, (goal) => {
      for (const node of walk(goal)) outcomes.add(node.outcome?.check)
      expect(kept(reimport(writeMarkdown(goal)))).toEqual(kept(goal))
      for (const node of walk(goal)) seen.add(node.waitsFor && 'waits').add(node.history[0]?.as)
    })
    await fc.assert(property, { seed: 7, numRuns: 1000 })
    expect(outcomes).toEqual(new Set([undefined, 'none', 'passed', 'changed', 'removed', 'overridden']))
    expect([...seen]).toEqual(expect.arrayContaining(['waits', 'done', 'dropped']))
  })

  it('keeps the notes, whatever their text', async () => {
    const notes = fc.array(fc.record({ text: hostileText.filter(isVisible), by }), { maxLength: 3 })
    const property = fc.property(goals, notes, (goal, given) => {
      expect(reading(Buffer.from(writeMarkdown(goal, given)).toString()).notes).toEqual(given)
    })
    await fc.assert(property, { seed: 7, numRuns: 200 })
  })

  // Every release must pass this as it stands: change neither the fixture nor these values.
  it('of format 2 opens to the same tree, and is what this release writes for it', () => {
    const text = sample('export-format-2.md')
    const [goal, { notes }] = [reimport(text), reading(text)]
    expect([...walk(goal)].map((node) => [node.title, phaseOf(node), node.waitsFor, node.history])).toEqual([
      ['Add search', 'active', '', []],
      ['Buy a licence', 'waiting', 'the vendor', []],
      [
        'Build the index',
        'current',
        '',
        [{ as: 'done', text: 'Built.', by: 'model', check: 'passed', reopenedFor: 'It misses titles.' }],
      ],
      ['Rank by date', 'dropped', '', []],
      ['Store the date', 'dropped', '', []],
    ])
    expect(notes).toEqual([{ text: 'Staging only.', by: 'person' }])
    expect(writeMarkdown(goal, notes)).toBe(text)
  })

  it('survives an editor that writes CRLF and trims line ends', async () => {
    const resave = (text) => text.replace(/[ \t]*\n/g, '\r\n')
    const property = fc.property(goals, (goal) => {
      expect(kept(reimport(resave(writeMarkdown(goal))))).toEqual(kept(goal))
    })
    await fc.assert(property, { seed: 8, numRuns: 200 })
  })

  it('may be edited by hand', () => {
    const text = readFileSync(fixturePath('format-1/export.md'), 'utf8')
    const edit = (from, to) => reimport(text.replace(from, to)).children
    expect(edit(/Done by the model:\n {2}> /, 'Done\u00a0by the model:\n\n  >\u00a0')).toEqual(reimport(text).children)
    expect(edit('model:', 'model: Agreed.')[0].outcome.text).toBe('Agreed.\nFTS5.')
    expect(edit('[x] Choose', '[ ] Choose')[0]).toMatchObject({ outcome: null, detail: 'Done by the model:\n> FTS5.' })
    expect(edit('[ ] Fill', '[x] Fill')[2].children[1].outcome).toMatchObject({ by: 'person', check: 'overridden' })
  })

  it('shows a CommonMark viewer one item for each node, and no tag or image from its text', async () => {
    const viewer = markdownIt('commonmark')
    const property = fc.property(goals, (goal) => {
      const tokens = viewer.parse(writeMarkdown(goal), {}).slice(1)
      let quotes = 0
      const rows = tokens.flatMap(({ type, nesting, level }) => {
        if (type.startsWith('blockquote')) quotes += nesting
        return type === 'list_item_open' && quotes === 0 ? [level] : []
      })
      expect(rows).toEqual(goal.children.flatMap(({ children }) => [1, ...children.map(() => 3)]))
      const types = tokens.flatMap((token) => [token, ...(token.children ?? [])]).map(({ type }) => type)
      expect(types.filter((type) => /html|image/.test(type))).toEqual([])
    })
    await fc.assert(property, { seed: 9, numRuns: 300 })
  })
})
