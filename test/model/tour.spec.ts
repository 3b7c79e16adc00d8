import { describe, expect, it } from 'vitest'
import { report } from './graph/report.ts'
import { tourOnHost } from './host/tour.ts'

describe('the plugin on the real host', { timeout: 900_000 }, () => {
  it('keeps the rules over every kind of move in trees up to 2 × 2', async () => {
    const { covered, reasons } = await tourOnHost({ tasks: 2, steps: 2 })
    report('trees of 2 × 2 on the host', covered)
    expect(reasons).toEqual([
      'already-done',
      'already-dropped',
      'goal-open',
      'not-a-child',
      'not-a-sibling',
      'not-current',
      'open-children',
      'reason-required',
      'result-required',
      'too-deep',
      'unknown-node',
    ])
  })

  it('keeps the rules over every kind of move in trees up to 1 × 1 with a check', async () => {
    const { covered, reasons } = await tourOnHost({ tasks: 1, steps: 1, checks: 1 })
    report('trees of 1 × 1 with a check on the host', covered)
    expect(reasons).toContain('check-unmet')
  })
})
