import { describe, expect, it } from 'vitest'
import { report } from './graph/report.ts'
import { roundsOnHost } from './host/rounds.ts'

describe('auto-continue on the real host', { timeout: 900_000 }, () => {
  it('sends the requests and shows the status that its paths foretell, through every transition', async () => {
    const { covered, missed } = await roundsOnHost()
    report('auto-continue on the host', covered)
    expect(missed).toEqual([])
  })
})
