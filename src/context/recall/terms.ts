/**
 * Finds which texts hold each word and phrase of a query, and weighs them. It scans the texts and keeps no index:
 * an index would hold them a second time, and would miss the parts of identifiers, paths and unspaced scripts.
 */

import type { Query } from './query.ts'
import { Scanner } from './scanner.ts'
import { exactly, loosely, nearly } from './spellings.ts'

/** A word or phrase of the query, as the texts spell it. */
export interface Term {
  readonly isName: boolean
  /** Whether no text has it, so that `pattern` matches its near misses. */
  readonly isNear: boolean
  readonly pattern: RegExp
  /** Matches at `lastIndex` only. */
  readonly exact: RegExp
  readonly weight: number
  /** For each text, where its first exact match is, or else its first match, or else `NOWHERE`. */
  readonly places: Int32Array
  /** For each text, 1 if it has an exact match. */
  readonly exacts: Uint8Array
}

export const NOWHERE = -1

/** One name outweighs the plain words of a question together. */
const NAME_WEIGHT = 5
const NEAR_WEIGHT = 0.5
/**
 * About half a second's worth of characters, each counted once for each pattern that is sought in it.
 * Every word is sought; exact matches and near misses get what is left.
 */
const EFFORT = 1_000_000_000
/** Seeking a word's near misses takes as long as seeking this many words. */
const NEAR_EFFORT = 4

const columnFor = (texts: readonly string[]) => ({
  places: new Int32Array(texts.length).fill(NOWHERE),
  exacts: new Uint8Array(texts.length),
})

/** Looks for each of `asked`, in the texts for which `mayHold` says so. One that `takesFirst` seeks no exact match after it. */
function locate<T extends { readonly text: string; readonly takesFirst?: boolean }>(
  texts: readonly string[],
  asked: readonly T[],
  spell: (text: string) => string | undefined,
  mayHold: (each: T, row: number) => boolean = () => true,
) {
  const columns = asked.map((each) => ({ ...each, ...columnFor(texts), any: spell(each.text) ?? '' }))
  const exactSources = columns.map(({ text }) => exactly(text))
  const [any, exact] = [new Scanner(columns.map((column) => column.any)), new Scanner(exactSources)]
  for (const [row, text] of texts.entries()) {
    const note = (at: number, index: number): void => {
      const column = columns[at]
      if (!column) return
      column.places[row] = index
      column.exacts[row] = Number(exact.matchesAt(at, text, index))
    }
    const isInexact = (at: number): boolean => {
      const column = columns[at]
      return column !== undefined && !column.takesFirst && column.places[row] !== NOWHERE && !column.exacts[row]
    }
    any.scan(text, (at) => columns[at] !== undefined && mayHold(columns[at], row), note)
    exact.scan(text, isInexact, note)
  }
  return columns.map((column, at) => ({
    ...column,
    holders: column.places.reduce((count, place) => count + Number(place !== NOWHERE), 0),
    pattern: new RegExp(column.any, 'gi'),
    exact: new RegExp(exactSources[at] ?? '', 'iy'),
  }))
}

/** The terms that some text holds. Rare words weigh more than common ones, and a phrase more than its words together. */
export function termsIn(texts: readonly string[], query: Query): Term[] {
  const spare = EFFORT / texts.reduce((size, { length }) => size + length, 1) - query.words.length
  const asked = query.words.map((word, at) => ({ ...word, takesFirst: at >= spare }))
  const spelt = locate(texts, asked, loosely)
  const unmet = spelt
    .filter(({ holders, text }) => holders === 0 && nearly(text))
    .slice(0, Math.max(0, spare / NEAR_EFFORT))
  const words = [...spelt, ...locate(texts, unmet, nearly)].flatMap((word, at) => {
    const isNear = at >= spelt.length
    const weight = Math.log(1 + texts.length / word.holders) * (word.isName ? NAME_WEIGHT : 1)
    return word.holders > 0 ? { ...word, isNear, weight: weight * (isNear ? NEAR_WEIGHT : 1) } : []
  })
  const possible = query.phrases.flatMap(({ text, words: own }) => {
    const parts = words.filter((word) => !word.isNear && own.some((each) => each.text === word.text))
    return parts.length === own.length ? { text, parts } : []
  })
  const phrases = locate(texts, possible, loosely, ({ parts }, row) =>
    parts.every(({ places }) => places[row] !== NOWHERE),
  )
    .filter(({ holders }) => holders > 0)
    .map((phrase) => ({
      ...phrase,
      isName: true,
      isNear: false,
      weight: 2 * phrase.parts.reduce((sum, { weight }) => sum + weight, 0),
    }))
  return [...phrases, ...words]
}

/** What a match is worth: less if it is a part of a word or another form of it. */
export const worthOf = (term: Term, isExact: boolean): number => term.weight * (isExact ? 1 : 0.7)
