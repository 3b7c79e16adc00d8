/** The background jobs that each node started. */

import { fateOf } from '../host/shell.ts'
import { firstLine } from '../protocol/strings.ts'
import { valuesWithin, withValue, type ByNode } from './by-node.ts'
import type { Call } from './units.ts'

const MAX_JOB_LINE = 80

export class Jobs {
  #lines: ByNode<readonly string[]> = {}

  /** Takes a call that has just ended, and counts for the node `owner`. */
  take(call: Call, owner: string): void {
    const fate = call.outcome?.failed === false ? fateOf(call, call.outcome.content) : undefined
    if (fate?.is !== 'running') return
    this.#lines = withValue(this.#lines, owner, (started = []) => [...started, firstLine(fate.line, MAX_JOB_LINE)])
  }

  forget(id: string): void {
    this.#lines = withValue(this.#lines, id, () => [])
  }

  /** The host's line for each job of a node and its descendants. */
  within(id: string): Set<string> {
    return new Set(valuesWithin(this.#lines, id).flat())
  }
}
