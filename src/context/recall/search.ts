/** Ranks texts against a query, and chooses what a page of them shows. */

import type { Found, Hit, Original } from '../../text/recall.ts'
import { passagesOf, type Passage } from './passages.ts'
import { parseQuery } from './query.ts'
import { NOWHERE, termsIn, worthOf, type Term } from './terms.ts'

const HITS_PER_PAGE = 8
/** The best texts are ranked again by their best passage: so many, as far as they fit in so many characters. */
const SHORTLIST = { texts: 40, characters: 2_000_000 }
/** The first hit of a page shows this many passages, the second half as many, and so on. */
const PASSAGES = 8

interface Ranked {
  readonly row: number
  readonly text: string
  readonly score: number
}

const byScore = (a: Ranked, b: Ranked): number => b.score - a.score
const holds = (term: Term, { row }: Ranked): boolean => term.places[row] !== NOWHERE

function rank(texts: readonly string[], terms: readonly Term[]): Ranked[] {
  const scoreOf = (row: number): number =>
    terms.reduce((sum, term) => sum + (term.places[row] === NOWHERE ? 0 : worthOf(term, term.exacts[row] === 1)), 0)
  const rough = texts
    .map((text, row) => ({ row, text, score: scoreOf(row) }))
    .filter(({ score }) => score > 0)
    .sort(byScore)
  let room = SHORTLIST.characters
  const ranked = rough
    .map((each, place) => {
      const isListed = place < SHORTLIST.texts && (room -= each.text.length) >= 0
      const [best] = isListed ? passagesOf(each.text, each.row, terms) : []
      return best ? { ...each, score: each.score + best.score } : each
    })
    .sort(byScore)
  // Many texts with one of the names must not keep another name off the first page.
  const bestFor = (term: Term) => ranked.find(({ row }) => term.exacts[row]) ?? ranked.find((each) => holds(term, each))
  const leaders = new Set(terms.filter(({ isName }) => isName).map(bestFor))
  const leads = (each: Ranked, place: number): boolean => place === 0 || leaders.has(each)
  return [...ranked.filter(leads), ...ranked.filter((each, place) => !leads(each, place))]
}

/** The passages worth showing: those about as good as the best, and one for each name that is not in `shown` yet. */
function choose(passages: readonly Passage[], most: number, shown: Set<Term>): Pick<Hit, 'shown' | 'more'> {
  const chosen: Passage[] = []
  const more: Passage[] = []
  for (const passage of passages) {
    const terms = [...passage.worths.keys()]
    const isGood = passage.score >= (passages[0]?.score ?? 0) / 2
    if ((isGood && chosen.length < most) || terms.some((term) => term.isName && !shown.has(term))) {
      chosen.push(passage)
      for (const term of terms) shown.add(term)
    } else if (isGood) more.push(passage)
  }
  return { shown: chosen, more }
}

/** How many sources match, and one page of them from `offset` on, best first. Equals keep their order. */
export function search(sources: readonly Original[], query: string, offset: number): Found {
  const texts = sources.map(({ text }) => text)
  const terms = termsIn(texts, parseQuery(query))
  const ranked = rank(texts, terms)
  const shown = new Set<Term>()
  const page = ranked.slice(offset, offset + HITS_PER_PAGE).flatMap((each, place) => {
    const source = sources[each.row]
    const isNear = terms.some((term) => term.isNear && holds(term, each))
    const most = Math.max(1, Math.floor(PASSAGES / (place + 1)))
    return source ? { source, isNear, ...choose(passagesOf(each.text, each.row, terms), most, shown) } : []
  })
  return { length: ranked.length, page }
}
