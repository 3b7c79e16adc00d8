/** What the model has fetched and changed, and its misses: the times that it fetched again what had been taken away. */

import type { FileUse } from '../host/entry.ts'
import { linesShown, PATCH_TOOL } from '../host/file-tools.ts'
import { locate } from '../host/paths.ts'
import { hasFailed } from '../host/shell.ts'
import { TOOLS } from '../protocol/contract.ts'
import type { Transcript } from './transcript.ts'
import { isInView, type Call, type Group } from './units.ts'

/** One call's use of a file. */
export interface Touch extends FileUse {
  readonly call: Call
}

export interface FileHistory {
  /** The latest reads and writes, oldest first, without those that a later one covers. */
  views: readonly Touch[]
  /** The latest edits since the oldest of those. */
  edits: readonly Call[]
  /** The number of the latest call that wrote the whole file. */
  written?: number
  /** The latest responses that touched the file, changed it, and read again what had left the context. */
  touched: Group
  changed?: Group
  missed?: Group
  /** Whether the file had changed by then, so that the model might have read it again anyway. */
  hadChanged?: boolean
}

/** Bounds the work for a file that is read or edited in a great many parts. */
const MAX_TOUCHES = 100
/** How much of a miss is forgotten with each response. Above one miss in five responses, patience builds up. */
const FORGETTING = 0.2

const covers = ({ lines: [from, to] }: FileUse, { lines }: FileUse): boolean => from <= lines[0] && lines[1] <= to
const overlaps = ({ lines: [from, to] }: FileUse, { lines }: FileUse): boolean => from <= lines[1] && lines[0] <= to

export class Fetches {
  readonly files = new Map<string, FileHistory>()
  /** The calls that fetched again something other than a file, each for as long as it is the latest of its kind. */
  readonly repeats = new Set<Call>()
  /** The files that a command or subagent changed and the model has not read since, each with the response then in hand. */
  readonly outdated = new Map<string, Group>()
  /** The latest call of each kind since a file last changed. After a change, running it again is no miss. */
  readonly #sinceChange = new Map<string, Call>()
  #patience = 0
  #lastMiss = 0

  /** The number of recent misses, as of a response. */
  patienceAt(position: number): number {
    return Math.max(0, this.#patience - FORGETTING * (position - this.#lastMiss))
  }

  /** Takes a call that has just ended. */
  take(call: Call): void {
    if (!call.outcome || (call.files.length > 0 && call.name !== PATCH_TOOL && hasFailed(call, call.outcome))) return
    for (const use of call.files) this.#touch({ ...use, lines: linesShown(use, call.outcome.content), call })
    if (call.fetches === undefined) return
    const earlier = this.#sinceChange.get(call.fetches)
    this.#sinceChange.set(call.fetches, call)
    const wasRepeat = earlier !== undefined && this.repeats.delete(earlier)
    const isMiss = earlier ? !isInView(earlier) : call.name === TOOLS.recall
    if (isMiss) this.#miss(call)
    if (isMiss || wasRepeat) this.repeats.add(call)
  }

  /** Takes the files that a command or a subagent has just changed. */
  takeChanges(paths: readonly string[], { folder, groups }: Transcript): void {
    for (const path of paths.map((each) => locate(each, folder))) {
      const [file, group] = [this.files.get(path), groups.at(-1)]
      if (file) file.changed = group
      if (group) this.outdated.set(path, group)
      this.#sinceChange.clear()
    }
  }

  #touch(touch: Touch): void {
    const { path, does, call } = touch
    const file = this.files.get(path) ?? { views: [], edits: [], touched: call.group }
    this.files.set(path, file)
    file.touched = call.group
    if (does !== 'read') {
      file.changed = call.group
      if (this.#sinceChange.size > 0) this.#sinceChange.clear()
    }
    if (does === 'write') file.written = call.number
    if (does === 'edit') return void (file.edits = [...file.edits.slice(1 - MAX_TOUCHES), call])
    const wasTaken = file.views.some((view) => overlaps(view, touch) && !isInView(view.call))
    if (does === 'read' && wasTaken && !file.views.some((view) => covers(view, touch) && isInView(view.call))) {
      file.missed = call.group
      file.hadChanged = file.edits.length > 0 || this.outdated.has(path)
      this.#miss(call)
    }
    file.views = [...file.views.filter((view) => !covers(touch, view)), touch].slice(-MAX_TOUCHES)
    if (file.views.length > 1) return
    file.edits = []
    this.outdated.delete(path)
  }

  #miss({ group: { position } }: Call): void {
    this.#patience = this.patienceAt(position) + 1
    this.#lastMiss = position
  }
}
