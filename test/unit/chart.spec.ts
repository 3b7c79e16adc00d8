import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { createMachine } from 'xstate'
import { autoContinueMachine, initialRun, nodeMachine } from '../../machines/index.ts'
import { struckTexts } from '../../scripts/diagrams/clutter.ts'
import { generatedFiles } from '../../scripts/diagrams/files.ts'
import { layOut } from '../../scripts/diagrams/layout.ts'
import { statesFrom } from '../../scripts/diagrams/wording.ts'
import { CHARTS, drawChart, RULE_CHARTS } from '../../src/ui/chart/index.ts'
import { COLOURS } from '../../src/ui/chart/style.ts'

const PENDING = { open: { queued: 'pending' } }
const DROPPED = { dropped: 'byRequest' }

const activeIn = (svg) => [...svg.matchAll(/data-state="([^"]*)" data-active/g)].map(([, state]) => state)
const takenIn = (svg) =>
  [...svg.matchAll(/data-source="([^"]*)" data-target="([^"]*)" data-taken/g)].map(([, from, to]) => `${from}>${to}`)
const wordsOf = (texts) => texts.flatMap(({ spans }) => spans.map(([, text]) => text)).join(' ')
const touches = ([x, y], box) =>
  Math.abs(Math.max(box.x - x, x - box.x - box.width, box.y - y, y - box.y - box.height)) <= 1

it('keeps the committed layouts and diagrams in step with the machines', async () => {
  for (const [path, content] of await generatedFiles()) {
    const committed = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n')
    expect(committed === content, `${path} is stale: run \`npm run diagrams\``).toBe(true)
  }
})

describe.each([nodeMachine, autoContinueMachine])('the charts of $id', (machine) => {
  const states = statesFrom(machine.root)
  const transitions = states.flatMap((state) => [...state.transitions.values()].flat())
  const charts = [CHARTS[machine.id], RULE_CHARTS[machine.id]]

  it('draw every state, and an arrow that ends on its target for every transition', () => {
    for (const { boxes, arrows } of charts) {
      const boxOf = (path) => boxes.find(({ state }) => state === path)
      expect(boxes.map(({ state }) => state)).toEqual(states.map(({ path }) => path.join('.')))
      for (const { source, target: [target] = [], eventType } of transitions.filter((each) => each.target)) {
        const arrow = arrows.find(
          (each) =>
            each.source === source.path.join('.') &&
            each.target === target.path.join('.') &&
            each.events.includes(eventType),
        )
        expect(wordsOf(arrow.texts)).toContain(eventType)
        expect(touches(arrow.points.at(-1), boxOf(arrow.target))).toBe(true)
      }
    }
  })

  it('name every action and every reason for refusal among the rules', () => {
    const { boxes, arrows } = RULE_CHARTS[machine.id]
    const words = wordsOf([...boxes, ...arrows].flatMap(({ texts }) => texts))
    const actions = [
      ...states.flatMap(({ entry, exit }) => [...entry, ...exit]),
      ...transitions.flatMap((t) => t.actions),
    ]
    expect(actions).not.toEqual([])
    for (const action of JSON.parse(JSON.stringify(actions)))
      expect(words).toContain(action.params?.reason ?? action.type ?? action)
  })

  it('run no arrow through the text of a state', () => {
    for (const chart of charts) expect(wordsOf(struckTexts(chart))).toBe('')
  })
})

it('refuses to lay out a transition between parallel regions', async () => {
  const left = { initial: 'a', states: { a: { on: { go: '#m.right.b' } } } }
  const machine = createMachine({
    id: 'm',
    type: 'parallel',
    states: { left, right: { initial: 'b', states: { b: {} } } },
  })
  await expect(layOut(machine.root, 'outline')).rejects.toThrow('Cannot draw m.left.a → m.right.b')
})

describe('drawChart', () => {
  it('highlights the states of a value and no others', () => {
    expect(activeIn(drawChart(CHARTS.node))).toEqual([])
    expect(activeIn(drawChart(CHARTS.node, { value: 'done' }))).toEqual(['done'])
    expect(activeIn(drawChart(CHARTS.node, { value: { open: { executing: { checkpoint: 'gated' } } } }))).toEqual([
      'open',
      'open.executing',
      'open.executing.checkpoint',
      'open.executing.checkpoint.gated',
    ])
    expect(activeIn(drawChart(CHARTS['auto-continue'], initialRun))).toEqual([
      'permission.rounds.allowed',
      'permission.pause.off',
      'permission.pause.off.clear',
      'answer.given',
      'turn.idle',
    ])
  })

  it.each([
    [PENDING, 'activate', { open: { executing: 'working' } }, ['open.queued>open.executing']],
    [PENDING, 'activate', { open: { executing: 'delegating' } }, ['open.queued>open.executing.delegating']],
    [{ open: { executing: { checkpoint: 'waived' } } }, 'complete', 'done', ['open>done']],
    [PENDING, 'drop', DROPPED, ['open>dropped']],
    [DROPPED, 'drop', DROPPED, []],
  ])('highlights the arrow from %j by %s to %j', (from, event, value, taken) => {
    expect(takenIn(drawChart(CHARTS.node, { value, after: { event, from } }))).toEqual(taken)
  })

  it('copies nothing from the highlight into the markup', () => {
    const value = '"><script>alert(1)</script>'
    expect(drawChart(CHARTS.node, { value, after: { event: value, from: value } })).toBe(drawChart(CHARTS.node))
  })

  it.each([0, 1])('gives all text a contrast of at least 4.5 in colour scheme %i', (scheme) => {
    const luminance = (name) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
        const channel = parseInt(COLOURS[name][scheme].slice(1 + 2 * index, 3 + 2 * index), 16) / 255
        return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4)
      }, 0.05)
    for (const ink of ['text', 'muted', 'guard', 'refusal', 'active'])
      for (const paper of ['background', 'group', 'state', 'active-fill']) {
        const ratio = luminance(ink) / luminance(paper)
        expect(Math.max(ratio, 1 / ratio), `${ink} on ${paper}`).toBeGreaterThanOrEqual(4.5)
      }
  })
})
