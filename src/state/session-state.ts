/** All that the plugin knows of one loaded session. Every part is derived from the log, and only `take` changes it. */

import { initialActivity, type ActivityState, type Observer, type Tree } from '../../machines/index.ts'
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
  type ChangedFiles,
} from './changed-files.ts'
import { Commitments } from './commitments.ts'
import { Fetches } from './fetches.ts'
import { Folds } from './folds.ts'
import { advance, emptyJournal, type Advance, type Journal } from './journal.ts'
import { Jobs } from './jobs.ts'
import { measure, newMeter } from './meter.ts'
import { NoteSources } from './note-sources.ts'
import { Notices } from './notices.ts'
import { Outcomes } from './outcomes.ts'
import { Transcript } from './transcript.ts'

/** What a node and its descendants left behind. */
export interface Traces {
  readonly files: ReadonlySet<string>
  /** What ran that may have changed other files too. */
  readonly changers: ReadonlySet<Changer>
  /** The host's line for each background job, which holds its id. */
  readonly jobs: ReadonlySet<string>
}

export class SessionState {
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
    const { workingOn } = (this.journal = advanced.journal)
    measure(this.meter, entry, this.folds.take)
    this.activity = trackActivity(this.activity, entry)
    this.files = trackFiles(this.files, entry, this.journal)
    if (entry.type === 'planMode') this.planMode = entry.active
    const source = advanced.move?.plan?.source
    if (source && this.tree.goal) this.imported = { goalId: this.tree.goal.id, source }
    if (entry.type === 'delegated') this.#startAfresh()
    const call = this.transcript.take(entry, advanced)
    this.outcomes.take(entry, advanced, call, this.transcript)
    this.commitments.take(entry, advanced, call, this.transcript)
    this.noteSources.take(entry, notebook, this.journal.notebook, { call, position: this.transcript.responses })
    if (call) this.fetches.take(call)
    if (entry.type === 'record') this.fetches.takeChanges(changesIn(entry)?.paths ?? [], this.transcript)
    this.notices.take(entry, advanced, call)
    if (entry.type === 'replace') this.notices.takeCompacted(this.transcript.justCompacted, this.tree)
    if (call) this.#jobs.take(call, workingOn)
    return advanced
  }

  /** A subagent has nothing of its parent's plan. */
  #startAfresh(): void {
    this.imported = undefined
    this.folds = new Folds()
    this.commitments = new Commitments()
    this.outcomes = new Outcomes()
    this.notices = new Notices()
    this.#jobs = new Jobs()
  }
}
