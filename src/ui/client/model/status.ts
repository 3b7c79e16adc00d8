/** Where the run stands, in a word and a reason. */

import type { LiveStatus, StopReason } from '../../../../machines/index.ts'
import { isPaused } from '../../../../machines/paused.ts'
import type { NodeView } from '../../panel/views.ts'
import type { Phrase } from '../locales/index.ts'
import { currentPath } from './nodes.ts'

export interface Status {
  readonly word: Phrase
  readonly why?: Phrase
  /** Whether the run waits for the person because of it. */
  readonly held?: true
}

const STOP_REASONS: Record<StopReason, Status> = {
  paused: { word: 'status.paused' },
  stuck: { word: 'status.paused', why: 'why.stuck' },
  stopped: { word: 'status.stopped', why: 'why.stopped' },
  interrupted: { word: 'status.stopped', why: 'why.interrupted' },
  capped: { word: 'status.halted', why: 'why.capped' },
  stalled: { word: 'status.halted', why: 'why.stalled' },
  failed: { word: 'status.halted', why: 'why.failed' },
  truncated: { word: 'status.halted', why: 'why.truncated' },
}

export function statusOf(goal: NodeView, run: LiveStatus): Status {
  const { busy, stopReason, pausing, waitsFor } = run
  const [awaited] = waitsFor
  if (pausing) return { word: 'status.pausing', why: `why.until.${awaited ?? 'turn'}` }
  if (goal.phase === 'finished' || goal.phase === 'dropped') return { word: `status.${goal.phase}` }
  const atCheckpoint = currentPath(goal).at(-1)?.phase === 'checkpoint'
  if (busy) {
    const word = atCheckpoint ? 'status.checkpoint' : 'status.working'
    return stopReason === 'stopped' ? { word, why: 'why.stopped' } : { word }
  }
  if (awaited) return { word: 'status.working', why: awaited === 'subagent' ? 'why.subagent' : 'why.job' }
  if (goal.phase === 'waiting' && !isPaused(run)) return { word: 'status.waiting', why: 'why.allWaiting', held: true }
  if (stopReason) return { ...STOP_REASONS[stopReason], held: true }
  return atCheckpoint ? { word: 'status.waiting', why: 'why.checkpoint', held: true } : { word: 'status.waiting' }
}
