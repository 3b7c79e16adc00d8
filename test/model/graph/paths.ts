/** Generates a machine's own shortest paths, and follows each with every event. */

import assert from 'node:assert/strict'
import { getShortestPaths } from '@xstate/graph'
import { Coverage } from './coverage.ts'
import { failure } from './explore.ts'
import { figures } from './report.ts'

export const showEvent = ({ type, ...facts }): string =>
  Object.keys(facts).length > 0 ? `${type} ${JSON.stringify(facts)}` : type

/**
 * Shortest paths reach every state but leave most transitions out, so `check(snapshot, event, eventsBefore)` gets
 * each path with each event. Fails unless that takes every transition that the machine defines.
 */
export function followEveryPath(machine, { inputs = [undefined] as unknown[], events, check }): string {
  const coverage = new Coverage(machine)
  const paths = inputs.flatMap((input) => getShortestPaths(machine, { input, events, limit: 200_000 }))
  let transitions = 0
  for (const { state, steps } of paths) {
    const before = steps.slice(1).map((step) => step.event)
    for (const event of events) {
      try {
        check(state, event, before)
      } catch (error) {
        throw failure(error, [...before, event].map(showEvent))
      }
      coverage.take(state as never, event)
      transitions += 1
    }
  }
  assert.deepEqual(coverage.missed, [], `No path takes: ${coverage.missed.join('; ')}`)
  return `${figures({ 'states and shortest paths': paths.length, transitions })}, ${coverage.toString()}`
}
