/** How long work stays in view after its last use. Pure arithmetic on counts of responses. */

/** The model's working memory: these latest responses are never trimmed. */
export const RECENT_RESPONSES = 3
/** A person's reply may refer to any of these latest answers. */
export const RECENT_ANSWERS = 3

/** An answer mostly ends a piece of work, so it ages what came before it as much as this many responses do. */
const ANSWER_AGES = 10

/** For how many responses after its last use a small call stays. */
const STAYS = {
  /** The model comes back to a file that it has changed over several rounds of testing and fixing. */
  changed: 30,
  /** A plan's later nodes change the files from which the plan was made. */
  planned: 24,
  /** Any other read is acted on soon, or never. */
  read: 8,
  /** What was fetched again has proved its use, whatever its size. */
  missed: 10,
}

/** Keeping a call costs by its size and missing it costs one request, so above this size its stay is shorter. */
const SMALL_TOKENS = 800
/** One edit follows another within a test run or two, however large the file. */
const LEAST_STAY = 5
/** What each recent miss adds to a stay. For a missed call, that outruns a job that misses with every other response. */
const PATIENCE = { missed: 5, other: 1 }

export type Use = keyof typeof STAYS

/** How long ago a response was, given the responses and the answers that have come since. */
export const ageOf = (responses: number, answers: number): number => responses + ANSWER_AGES * answers

/** The age up to which a call of this use and size stays. `patience` is the number of recent misses. */
export function stayOf(use: Use, tokens: number, patience: number): number {
  if (use === 'missed') return STAYS.missed + PATIENCE.missed * patience
  return Math.max(LEAST_STAY, STAYS[use] * Math.min(1, SMALL_TOKENS / tokens)) + PATIENCE.other * patience
}
