/** The auto-continue table, written from the specification as plain flags and without the machine. */

export interface Flags {
  /** Why no round is sent. */
  stopReason: null | 'stopped' | 'interrupted' | 'capped' | 'stalled' | 'failed' | 'truncated'
  /** Who ended the turn, and whether the person has written since. */
  pause: null | { by: 'person' | 'gate'; answered: boolean }
  /** What the open turn answers. */
  turn: null | 'other' | 'person' | 'round'
  /** Whether the open turn is a round that has called no tool. */
  silent: boolean
  rounds: number
  /** Whether the latest round was the last that its cap allowed. */
  lastRound: boolean
  /** Responses in a row with a refused call, and whether the one in hand is among them. */
  refusals: number
  counted: boolean
  /** Whether the latest response called a tool. */
  owesAnswer: boolean
}

export const atRest: Flags = {
  stopReason: null,
  pause: null,
  turn: null,
  silent: false,
  rounds: 0,
  lastRound: false,
  refusals: 0,
  counted: false,
  owesAnswer: false,
}

const REFUSALS_THAT_END_A_TURN = 5
const NO_ROUNDS = { rounds: 0, lastRound: false }
const NO_REFUSALS = { refusals: 0, counted: false }
const NO_PAUSE = { pause: null, ...NO_REFUSALS }

function heard({ stopReason, pause, turn }: Flags): Partial<Flags> {
  return {
    // A halt lasts until the person writes. Stop and /task-tree stop outlast that.
    stopReason: stopReason === 'stopped' || stopReason === 'interrupted' ? stopReason : null,
    // Words from before the person's own pause do not lift it.
    ...(pause?.by === 'person' && !pause.answered ? {} : NO_PAUSE),
    ...(turn && { turn: 'person', silent: false, ...NO_ROUNDS }),
  }
}

function changesAfter(flags: Flags, event): Partial<Flags> {
  const { stopReason, pause, turn, silent, lastRound, refusals, counted } = flags
  switch (event.type) {
    case 'turnStarted':
      return { turn: turn ?? 'other' }
    case 'turnEnded':
      return { turn: null, silent: false, stopReason: stopReason ?? (silent ? 'stalled' : lastRound ? 'capped' : null) }
    case 'turnFailed':
      return { stopReason: stopReason ?? 'failed' }
    case 'tokenLimitHit':
      return { stopReason: stopReason ?? 'truncated' }
    case 'stopPressed':
      return { stopReason: stopReason === 'stopped' ? stopReason : 'interrupted' }
    case 'personTyped':
      return { pause: pause && { by: 'person', answered: true } }
    case 'personHeard':
      return heard(flags)
    case 'roundStarted': {
      const { round, cap } = event
      return turn ? { turn: 'round', silent: true, rounds: round, lastRound: round > 0 && round >= cap } : {}
    }
    case 'toolCalled':
      return { silent: false, counted: false, owesAnswer: true }
    case 'answered':
      return { owesAnswer: false }
    case 'callPassed':
      return counted ? {} : NO_REFUSALS
    case 'gateRefused':
      if (pause || counted) return {}
      if (refusals + 1 < REFUSALS_THAT_END_A_TURN) return { refusals: refusals + 1, counted: true }
      return { pause: { by: 'gate', answered: false }, ...NO_REFUSALS }
    case 'treeMoved':
      return { ...NO_REFUSALS, stopReason: stopReason === 'interrupted' && turn === 'person' ? null : stopReason }
    case 'personOpenedGoal':
      // What went wrong with another goal is forgotten. What the person asked for stands.
      return {
        ...(stopReason && stopReason !== 'stopped' && { stopReason: null, ...NO_ROUNDS }),
        ...(pause?.by === 'gate' && NO_PAUSE),
      }
    case 'stop':
      return { stopReason: 'stopped' }
    case 'pause':
      return { pause: { by: 'person', answered: false }, ...NO_REFUSALS }
    case 'resume':
      return { stopReason: null, ...NO_PAUSE, ...NO_ROUNDS }
    case 'reset':
      return { ...NO_PAUSE, owesAnswer: false }
    case 'turnStopping':
    case 'wakeProposed':
    case 'stepProposed':
      return {}
    default:
      throw new Error(`The rules know no event ${event.type}.`)
  }
}

function asksOfStep({ stopReason, pause }: Flags, { withPerson, withRound, queue }): string[] {
  if (withPerson) return withRound ? ['withdrawRound'] : []
  const unwantedRound = withRound && (stopReason !== null || queue === 'person')
  if (!pause && !unwantedRound) return []
  // A person's message never waits. Another plugin's waits only for a pause.
  return queue === 'person' || (queue === 'other' && !pause) ? ['endTurn', 'startQueuedTurn'] : ['endTurn']
}

function asksOf(before: Flags, event, after: Flags): string[] {
  const { stopReason, pause, turn, silent, rounds } = before
  if (event.type === 'stepProposed') return asksOfStep(before, event)
  if (event.type === 'wakeProposed') {
    const onlyAnswers = before.owesAnswer && (event.obstacle === 'no-work' || event.obstacle === 'all-waiting')
    return !event.obstacle || onlyAnswers ? ['sendRound 0'] : []
  }
  if (event.type === 'resume') return turn ? [] : ['wake']
  if (event.type === 'gateRefused') return !pause && after.pause ? ['reportStuck'] : []
  const goesOn =
    event.type === 'turnStopping' && !stopReason && !pause && !silent && !event.obstacle && rounds < event.cap
  return goesOn ? [`sendRound ${rounds + 1}`] : []
}

/** The flags after an event, and what the host is asked to do. */
export function continuing(before: Flags, event): { flags: Flags; asks: string[] } {
  const flags = { ...before, ...changesAfter(before, event) }
  return { flags, asks: asksOf(before, event, flags) }
}

/** What the person is shown. */
export const statusBy = ({ stopReason, pause, turn }: Flags) =>
  ({ busy: turn !== null, stopReason: pause ? (pause.by === 'gate' ? 'stuck' : 'paused') : stopReason }) as const
