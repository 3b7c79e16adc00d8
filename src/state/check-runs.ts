/** What the log shows of the model's runs of a node's check. */

import type { TreeNode } from '../../machines/index.ts'
import { commandOf, fateOf } from '../host/shell.ts'
import { changedPaths, PATCH_TOOL } from '../host/work-tools.ts'
import type { Advance } from './journal.ts'
import type { Call } from './transcript.ts'

export class CheckRuns {
  /** The calls started since the last change to a file, in order. */
  #sinceEdit: Call[] = []
  /** How many calls had started when each open node began. */
  readonly #began = new Map<string, number>()
  #started = 0

  /** Takes the call that an entry has just started or ended, if any, and the move that it made. */
  take(call: Call | undefined, { move }: Advance): void {
    if (call && !call.outcome) {
      this.#started += 1
      this.#sinceEdit.push(call)
    }
    const mayHaveChanged = call?.outcome && (!call.outcome.failed || call.name === PATCH_TOOL)
    if (mayHaveChanged && changedPaths(call.files).length > 0) this.#sinceEdit = []
    for (const id of move?.change.begun ?? []) this.#began.set(id, this.#started)
    for (const id of move?.change.closed ?? []) this.#began.delete(id)
  }

  /** Whether the latest run of the node's check, since the node began and after the last edit, passed. */
  passed({ id, check }: TreeNode): boolean {
    if (!check) return false
    const sinceBegan = this.#started - (this.#began.get(id) ?? this.#started)
    const calls = this.#sinceEdit.slice(Math.max(0, this.#sinceEdit.length - sinceBegan))
    const run = calls.findLast((call) => commandOf(call) === check)
    if (!run?.outcome || run.outcome.failed) return false
    return fateOf(run, run.outcome.content)?.is === 'passed'
  }
}
