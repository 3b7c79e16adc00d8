/** The auto-continue machine as a pure function, and where a run stands. */

import { initialTransition } from 'xstate'
import { autoContinueMachine, type RunEffect, type RunState } from './auto-continue.ts'
import { memoise } from './memoise.ts'

const { transition, snapshot } = memoise<typeof autoContinueMachine, RunState, RunEffect>(autoContinueMachine)
const [{ value, context }] = initialTransition(autoContinueMachine)

export const initialRun: RunState = { value, context }

/** Applies one event to the loop's state. */
export const transitionRun = transition

/** The tags that keep a run from going on, the one that matters most first. */
const STOP_REASONS = ['stuck', 'paused', 'stopped', 'interrupted', 'capped', 'stalled', 'failed', 'truncated'] as const
export type StopReason = (typeof STOP_REASONS)[number]

/** The reasons that say only why no automatic round is sent. */
const ONLY_OF_ROUNDS: readonly (StopReason | null)[] = ['interrupted', 'capped', 'stalled']

export interface RunStatus {
  /** Whether a turn is open. */
  readonly busy: boolean
  /** What keeps the run from going on by itself. */
  readonly stopReason: StopReason | null
}

/** With `autoContinue` off no round is sent anyway, so the reasons that concern only rounds are left out. */
export function runStatusOf(run: RunState, autoContinue = true): RunStatus {
  const now = snapshot(run)
  const reason = STOP_REASONS.find((tag) => now.hasTag(tag)) ?? null
  return { busy: now.hasTag('busy'), stopReason: autoContinue || !ONLY_OF_ROUNDS.includes(reason) ? reason : null }
}
