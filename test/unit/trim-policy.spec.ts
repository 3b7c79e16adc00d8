import { describe, expect, it } from 'vitest'
import { firstToTrim } from '../../src/context/trim-policy.ts'

const run = (gain, age, uncached, relief = 0) => ({ gain, age, uncached, relief })

describe('the trim policy', () => {
  it('waits until the rent paid has reached the price of the trim', () => {
    expect(firstToTrim([run(5000, 19, 5000)], 1)).toBeUndefined()
    expect(firstToTrim([run(5000, 20, 5000)], 1)).toBe(0)
  })

  it('takes no less than trimTokens, in all its runs together', () => {
    expect(firstToTrim([run(999, 9, 0), run(1000, 9, 0)], 2000)).toBeUndefined()
    expect(firstToTrim([run(1000, 9, 0), run(1000, 9, 0)], 2000)).toBe(0)
  })

  it('leaves a small run under a long tail, and takes a large one', () => {
    expect(firstToTrim([run(500, 50, 30_000), run(9000, 10, 1000)], 1)).toBe(1)
    expect(firstToTrim([run(50_000, 50, 30_000), run(9000, 10, 1000)], 1)).toBe(0)
  })

  it('waits one request if that saves more than it costs', () => {
    expect(firstToTrim([run(20_000, 30, 9000, 1001)], 1)).toBeUndefined()
    expect(firstToTrim([run(20_000, 30, 9000, 1000)], 1)).toBe(0)
  })
})
