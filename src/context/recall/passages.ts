/** The places in one text where a query's terms stand together. */

import { NOWHERE, worthOf, type Term } from './terms.ts'

export interface Passage {
  readonly index: number
  end: number
  /** What the best match of each term in it is worth. */
  readonly worths: Map<Term, number>
  score: number
}

/** Matches this close together are one passage, up to its greatest length. */
const NEAR = 120
const MAX_LENGTH = 360
/** These bound the time for one text: the matches of each term, and the characters that all terms are sought in. */
const MAX_MATCHES = 200
const MAX_SCANNED = 12_000_000

function matchesOf(term: Term, text: string, known: number, reach: number) {
  const { pattern, exact } = term
  const matchFrom = (from: number, within: string) => {
    pattern.lastIndex = from
    const found = pattern.exec(within)
    if (!found) return undefined
    exact.lastIndex = found.index
    return { term, index: found.index, end: pattern.lastIndex, worth: worthOf(term, exact.test(text)) }
  }
  const matches = [matchFrom(known, text)]
  const within = text.slice(0, known + reach)
  let match = matchFrom(Math.max(0, known - reach), within)
  for (; match && matches.length < MAX_MATCHES; match = matchFrom(match.end, within)) matches.push(match)
  return matches.filter((each) => each !== undefined)
}

/** The passages of the text in `row`, best first. Equals keep their order. */
export function passagesOf(text: string, row: number, terms: readonly Term[]): Passage[] {
  const matches = terms.flatMap((term) => {
    const known = term.places[row] ?? NOWHERE
    return known === NOWHERE ? [] : matchesOf(term, text, known, Math.floor(MAX_SCANNED / terms.length / 2))
  })
  const passages: Passage[] = []
  for (const { term, index, end, worth } of matches.sort((a, b) => a.index - b.index)) {
    let last = passages.at(-1)
    if (!last || (index >= last.end && (index - last.end > NEAR || end - last.index > MAX_LENGTH)))
      passages.push((last = { index, end, worths: new Map(), score: 0 }))
    const gain = Math.max(0, worth - (last.worths.get(term) ?? 0))
    last.worths.set(term, gain + (last.worths.get(term) ?? 0))
    last.score += gain
    last.end = Math.min(Math.max(last.end, end), last.index + MAX_LENGTH)
  }
  return passages.sort((a, b) => b.score - a.score)
}
