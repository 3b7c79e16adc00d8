/** How long work stays in view after its last use. Pure arithmetic on counts of responses. */

/** The model's working memory: these latest responses are never trimmed. */
export const RECENT_RESPONSES = 3
/** A person's reply may refer to any of these latest answers. */
export const RECENT_ANSWERS = 3
/** A goal has no parent to absorb its result, so only those of these latest goals stay. */
export const RECENT_GOALS = 3
/** A file counts as used when one of these latest responses names it. */
export const NAMING_RESPONSES = 4

/** An answer mostly ends a piece of work, so it ages what came before it as much as this many responses do. */
const ANSWER_AGES = 10

/**
 * For how many `responses` after its last use a call stays. Keeping a call costs by its size and missing it costs one
 * request, so the stay of one that is larger than `tokens` is shorter in proportion.
 */
const STAYS = {
  /** The model comes back to its own changes over several rounds of testing and fixing. */
  change: { responses: 28, tokens: 1500 },
  /** So it does to the whole file in which it made them, but it reads a large one again in parts. */
  changedFile: { responses: 24, tokens: 800 },
  /** A plan's later nodes change the files from which the plan was made. */
  planned: { responses: 18, tokens: 1500 },
  /** Any other read is acted on soon, or never. */
  read: { responses: 8, tokens: 1000 },
  /** What was fetched again has proved its use, whatever its size. */
  missed: { responses: 16, tokens: Infinity },
  /** A file that had changed might have been read again anyway. */
  refreshed: { responses: 4, tokens: Infinity },
}

/** What each recent miss adds to a stay. For a missed call, that outruns a job that misses with every other response. */
const PATIENCE = { missed: 5, other: 1 }

export type Use = keyof typeof STAYS

export const isMiss = (use: Use): boolean => use === 'missed' || use === 'refreshed'

/** How long ago a response was, given the responses and the answers that have come since. */
export const ageOf = (responses: number, answers: number): number => responses + ANSWER_AGES * answers

/** The age up to which a call of this use and size stays. `patience` is the number of recent misses. */
export function stayOf(use: Use, tokens: number, patience: number): number {
  const stay = STAYS[use].responses * Math.min(1, STAYS[use].tokens / tokens)
  return Math.max(RECENT_RESPONSES, stay) + patience * (isMiss(use) ? PATIENCE.missed : PATIENCE.other)
}
