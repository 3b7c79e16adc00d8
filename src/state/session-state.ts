/** All that the plugin knows of one loaded session. Every part is derived from the log, and only `take` changes it. */

import { initialActivity, nextGoalId, type ActivityState, type Observer, type Tree } from '../../machines/index.ts'
import type { Entry } from '../host/entry.ts'
import { locate } from '../host/paths.ts'
import type { Changer } from '../host/work-tools.ts'
import type { Source } from '../protocol/imported-plan.ts'
import { trackActivity } from './activity.ts'
import {
  changersWithin,
  changesIn,
  filesWithin,
  noChangedFiles,
  trackFiles,
  withoutNode,
  type ChangedFiles,
} from './changed-files.ts'
import { Commitments } from './commitments.ts'
import { Fetches } from './fetches.ts'
import { Folds } from './folds.ts'
import { advance, emptyJournal, type Advance, type Journal, type Move } from './journal.ts'
import { Jobs } from './jobs.ts'
import { measure, newMeter } from './meter.ts'
import { NoteSources } from './note-sources.ts'
import { Notices } from './notices.ts'
import { Outcomes } from './outcomes.ts'
import { Transcript } from './transcript.ts'
import type { Call } from './units.ts'

/** What a node and its descendants left behind. */
export interface Traces {
  readonly files: ReadonlySet<string>
  /** What ran that may have changed other files too. */
  readonly changers: ReadonlySet<Changer>
  /** The host's line for each background job, which holds its id. */
  readonly jobs: ReadonlySet<string>
}

export class SessionState {
  /** V8 drops a class's compiled code with its last instance. This one saves the next replay from compiling it again. */
  static readonly keepsCompiled = new SessionState()
  journal: Journal = emptyJournal
  readonly meter = newMeter()
  activity: ActivityState = initialActivity
  files: ChangedFiles = noChangedFiles
  planMode = false
  /** The latest goal that came from a file. */
  imported: { readonly goalId: string; readonly source: Source } | undefined
  readonly transcript: Transcript
  readonly fetches = new Fetches()
  readonly noteSources = new NoteSources()
  folds = new Folds()
  commitments = new Commitments()
  outcomes = new Outcomes()
  notices = new Notices()
  #jobs = new Jobs()

  /** `folder` is the one in which the session began. */
  constructor(folder = '/') {
    this.transcript = new Transcript(folder)
  }

  get tree(): Tree {
    return this.journal.tree
  }

  tracesOf(id: string): Traces {
    const spellings = Map.groupBy(filesWithin(this.files, id), (path) => locate(path, this.transcript.folder))
    const files = new Set(spellings.values().flatMap((paths) => paths.slice(0, 1)))
    return { files, changers: changersWithin(this.files, id), jobs: this.#jobs.within(id) }
  }

  take(entry: Entry, observe?: Observer): Advance {
    const { notebook } = this.journal
    const advanced = advance(this.journal, entry, observe)
    const { journal, move } = advanced
    this.journal = journal
    measure(this.meter, entry, this.folds)
    this.activity = trackActivity(this.activity, entry)
    const call = this.transcript.take(entry, advanced)
    if (move) this.#takeMove(move, call)
    if (journal.notebook !== notebook)
      this.noteSources.take(notebook, journal.notebook, { call, position: this.transcript.responses })
    this.notices.takeTrouble(advanced)
    this.#handOut(entry, call)
    return advanced
  }

  /** `call` is the one that made the move, unless the person did. */
  #takeMove(move: Move, call: Call | undefined): void {
    const { tree } = this.journal
    const source = move.plan?.source
    if (source && tree.goal) this.imported = { goalId: tree.goal.id, source }
    this.outcomes.takeMove(move, call)
    this.commitments.takeMove(move, call, tree, this.transcript.responses)
    this.notices.takeMove(move)
  }

  /** Gives an entry to the parts that hear only a few kinds. `call` is the one that it starts or ends. */
  #handOut(entry: Entry, call: Call | undefined): void {
    const { journal, transcript, outcomes } = this
    switch (entry.type) {
      case 'header':
        return outcomes.takeHeader(entry)
      case 'stepStarted':
        return outcomes.startRequest(journal.tree, transcript)
      case 'response':
        this.noteSources.hasBegun = true
        return outcomes.endRequest(true)
      case 'turnEnded':
        this.files = trackFiles(this.files, entry, journal)
        if (entry.how === null && transcript.groups.at(-1)?.calls.length === 0) this.#releaseUnplanned()
        return outcomes.endRequest(false)
      case 'call':
      case 'result':
        this.files = trackFiles(this.files, entry, journal)
        return call?.outcome && this.#takeEnded(call)
      case 'record':
        this.files = trackFiles(this.files, entry, journal)
        return this.fetches.takeChanges(changesIn(entry)?.paths ?? [], transcript)
      case 'message':
        outcomes.takeMessage(entry, transcript)
        this.commitments.takeMessage(entry, journal.tree, transcript.responses)
        return this.notices.takeMessage(entry)
      case 'replace':
        outcomes.takeMessage(entry, transcript)
        return this.notices.takeCompacted(transcript.justCompacted, journal.tree)
      case 'planMode':
        this.planMode = entry.active
        return
      case 'delegated':
        return this.#startAfresh()
      default:
    }
  }

  #takeEnded(call: Call): void {
    this.commitments.takeCall(call)
    this.fetches.take(call)
    this.notices.takeCall(call)
    this.#jobs.take(call, this.journal.workingOn)
  }

  /** A request that was answered without a plan is no part of the goal to come, whose result will not speak for it. */
  #releaseUnplanned(): void {
    const goal = nextGoalId(this.tree)
    this.transcript.release(goal)
    this.files = withoutNode(this.files, goal)
    this.#jobs.forget(goal)
  }

  /** A subagent has nothing of its parent's plan. */
  #startAfresh(): void {
    this.imported = undefined
    this.files = noChangedFiles
    this.noteSources.disown()
    this.folds = new Folds()
    this.commitments = new Commitments()
    this.outcomes = new Outcomes()
    this.notices = new Notices()
    this.#jobs = new Jobs()
  }
}
