/** What the log shows of each node's work: the files that it changed, its background jobs, and passing checks. */

import { lineageOf, type TreeNode } from '../../machines/index.ts'
import { commandOf, fateOf } from '../host/shell.ts'
import { changedPaths, PATCH_TOOL } from '../host/work-tools.ts'
import { firstLine } from '../protocol/strings.ts'
import type { Call } from './transcript.ts'

/** What a node and its descendants left behind. */
export interface Traces {
  readonly files: ReadonlySet<string>
  /** The host's line for each background job, which holds its id. */
  readonly jobs: ReadonlySet<string>
}

const NO_TRACES: Traces = { files: new Set(), jobs: new Set() }
const MAX_JOB_LINE = 80

export class Evidence {
  readonly #traces = new Map<string, { files: Set<string>; jobs: Set<string> }>()
  /** The calls started since the last change to a file, in order. */
  #sinceEdit: Call[] = []
  /** How many calls had started when each open node began. */
  readonly #began = new Map<string, number>()
  #started = 0

  nodesMoved(begun: readonly string[], closed: readonly string[]): void {
    for (const id of begun) this.#began.set(id, this.#started)
    for (const id of closed) this.#began.delete(id)
  }

  callStarted(call: Call): void {
    this.#started += 1
    this.#sinceEdit.push(call)
  }

  /** Notes a call that has its outcome, made while `owner` was the current node. */
  callEnded(call: Call, owner: string): void {
    const changed = changedPaths(call.files)
    const failed = call.outcome?.failed !== false
    if (changed.length > 0 && (!failed || call.name === PATCH_TOOL)) this.#sinceEdit = []
    if (!call.outcome || failed) return
    for (const path of changed) this.#leave(owner, 'files', path)
    const fate = fateOf(call, call.outcome.content)
    if (fate?.is === 'running') this.#leave(owner, 'jobs', firstLine(fate.line, MAX_JOB_LINE))
  }

  tracesOf(id: string): Traces {
    return this.#traces.get(id) ?? NO_TRACES
  }

  /** Whether the latest run of the node's check, since the node began and after the last edit, passed. */
  checkPassed({ id, check }: TreeNode): boolean {
    if (!check) return false
    const sinceBegan = this.#started - (this.#began.get(id) ?? this.#started)
    const calls = this.#sinceEdit.slice(Math.max(0, this.#sinceEdit.length - sinceBegan))
    const run = calls.findLast((call) => commandOf(call) === check)
    if (!run?.outcome || run.outcome.failed) return false
    return fateOf(run, run.outcome.content)?.is === 'passed'
  }

  #leave(owner: string, kind: keyof Traces, trace: string): void {
    for (const id of lineageOf(owner)) {
      const traces = this.#traces.get(id) ?? { files: new Set<string>(), jobs: new Set<string>() }
      traces[kind].add(trace)
      this.#traces.set(id, traces)
    }
  }
}
