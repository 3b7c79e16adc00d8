/** One site for all tests of a file, each of which must leave no fault behind. */

import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest'
import { PATIENCE_MS, Site } from './site.ts'

/** The first run downloads dsh. */
const START_MS = 600_000

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE_MS })

export function sharedSite(config?, options?): Site {
  const site = new Site(config, options)
  vi.setConfig({ testTimeout: 4 * PATIENCE_MS, hookTimeout: PATIENCE_MS })
  beforeAll(() => site.start(), START_MS)
  afterEach(async () => {
    const faults = [...site.faults.splice(0), ...site.model.faults.splice(0)]
    await site.rest()
    expect(faults).toEqual([])
  })
  afterAll(() => site.close())
  return site
}
