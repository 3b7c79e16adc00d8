import { describe, expect, it } from 'vitest'
import { ageOf, stayOf } from '../../src/context/keep-policy.ts'
import { bestStart } from '../../src/context/trim-policy.ts'

const start = (gain, age, uncached, falling = 0) => ({ gain, carried: gain * age, uncached, falling })
const LONG = 1000
const chosen = (starts, least = 1, requests = LONG) => starts.indexOf(bestStart(starts, least, requests))

describe('the trim policy', () => {
  it('waits until carrying the stale work has cost as much as the trim', () => {
    expect(chosen([start(5000, 19, 5000)])).toBe(-1)
    expect(chosen([start(5000, 20, 5000)])).toBe(0)
  })

  it('takes no less than trimTokens', () => {
    expect(chosen([start(1999, 9, 0)], 2000)).toBe(-1)
    expect(chosen([start(2000, 9, 0)], 2000)).toBe(0)
  })

  it('leaves a little work under a long tail, and takes much', () => {
    expect(chosen([start(9000, 10, 1000), start(9500, 12, 30_000)])).toBe(0)
    expect(chosen([start(9000, 10, 1000), start(59_000, 44, 30_000)])).toBe(1)
  })

  it('waits one request if that saves more than it costs', () => {
    expect(chosen([start(20_000, 30, 9000, 1001)])).toBe(-1)
    expect(chosen([start(20_000, 30, 9000, 1000)])).toBe(0)
  })

  it('leaves a session alone that is too young to pay the trim back', () => {
    expect(chosen([start(5000, 20, 5000)], 1, 39)).toBe(-1)
    expect(chosen([start(5000, 20, 5000)], 1, 40)).toBe(0)
  })
})

describe('the keep policy', () => {
  it('keeps a small call for longer than a large one, unless it was missed', () => {
    expect(stayOf('change', 300, 0)).toBeGreaterThan(stayOf('change', 10_000, 0))
    expect(stayOf('missed', 300, 0)).toBe(stayOf('missed', 10_000, 0))
  })

  it.each(['missed', 'change', 'changedFile', 'read', 'planned'] as const)(
    'grows more patient with a %s call',
    (use) => {
      expect(stayOf(use, 1000, 3)).toBeGreaterThan(stayOf(use, 1000, 0))
    },
  )

  it('lets an answer age the work before it', () => {
    expect(ageOf(5, 1)).toBeGreaterThan(ageOf(10, 0))
  })
})
