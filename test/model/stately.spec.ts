import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { describe, expect, it, vi } from 'vitest'
import { CHARTS } from './machines/examples.ts'

const { extractMachinesFromFile } = createRequire(import.meta.url)('stately-parser')
const FOLDER = new URL('../../machines/', import.meta.url)

/** The charts that Stately's parser finds in the source, as its editor would be given them. */
function parsedCharts() {
  // It warns of each parameter that is computed, and keeps the action.
  const warn = vi.spyOn(console, 'warn').mockReturnValue()
  const sources = readdirSync(FOLDER).map((name) => readFileSync(new URL(name, FOLDER), 'utf8'))
  const charts = sources
    .flatMap((source) => extractMachinesFromFile(source)?.machines ?? [])
    .map((each) => each.toConfig())
  warn.mockRestore()
  return charts
}

const listOf = (value) => [value ?? []].flat()
const mapValues = (object, change) => Object.fromEntries(Object.entries(object ?? {}).map(([k, v]) => [k, change(v)]))

/** The parser marks what it could name, and XState takes a name alone or with parameters. */
function nameOf(value) {
  if (value?.kind) return value.kind === 'named' ? (value.action ?? value).type : 'nameless to the parser'
  return typeof value === 'function' ? 'nameless to XState' : (value?.type ?? value)
}

function transitionOf(written) {
  const { target, guard, cond, actions } = typeof written === 'string' ? ({ target: written } as never) : written
  return { target: listOf(target), guard: nameOf(guard ?? cond), actions: listOf(actions).map(nameOf) }
}

/** All that a diagram shows of a state, from XState's config or the parser's. */
const outlineOf = ({ type, initial, description, tags, entry, exit, on, always, states }) => ({
  type,
  initial,
  description,
  tags: listOf(tags),
  entry: listOf(entry).map(nameOf),
  exit: listOf(exit).map(nameOf),
  on: mapValues({ ...on, always }, (transitions) => listOf(transitions).map(transitionOf)),
  states: mapValues(states, outlineOf),
})

describe("Stately's parser", () => {
  const parsed = parsedCharts()

  it('finds each machine that the package exports', () => {
    expect(CHARTS.map(({ id }) => id)).toContain('node')
    expect(new Set(parsed.map(({ id }) => id))).toEqual(new Set(CHARTS.map(({ id }) => id)))
  })

  it.each(CHARTS)('recovers every state, transition, guard and action of $id by name', ({ id, config }) => {
    expect(outlineOf(parsed.find((chart) => chart.id === id))).toEqual(outlineOf(config as never))
  })
})
