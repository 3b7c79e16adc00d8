/**
 * Ranks texts against a query. It scans them and keeps no index: an index would hold the folded text a second
 * time, and would miss the parts of identifiers, paths and unspaced scripts.
 */

import type { Hit } from '../../text/recall.ts'

/** Bounds the passes over each text. */
const MAX_TERMS = 12
/** Terms this close together count as one passage. */
const NEAR = 300

const words = new Intl.Segmenter(undefined, { granularity: 'word' })
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u
const WORD_CHARACTER = /[\p{L}\p{N}_]/u

/** Matches a text literally, in any letter case, with composed or decomposed accents and any white space. */
function patternOf(text: string): RegExp {
  const forms = new Set([text, text.normalize('NFC'), text.normalize('NFD')])
  const sources = [...forms].map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'))
  return new RegExp(sources.join('|'), 'gi')
}

function termsOf(query: string): string[] {
  const terms = query.split(/\s+/).flatMap((term) => {
    if (!UNSPACED.test(term)) return term.replace(/^["'`“‘(]+|["'`”’),.:;?!]+$/g, '')
    return [...words.segment(term)].filter((word) => word.isWordLike).map((word) => word.segment)
  })
  return [...new Set(terms)].filter((term) => term !== '').slice(0, MAX_TERMS)
}

interface Match {
  readonly index: number
  readonly length: number
  /** Whether the match is not a part of a longer word. */
  readonly whole: boolean
}

/** How many matches are tried in search of one that is a whole word. */
const MAX_TRIES = 50

function find(pattern: RegExp, text: string): Match | undefined {
  let first: Match | undefined
  pattern.lastIndex = 0
  for (let tries = 0, found = pattern.exec(text); found && tries < MAX_TRIES; tries += 1, found = pattern.exec(text)) {
    const {
      index,
      0: { length },
    } = found
    const whole = !WORD_CHARACTER.test(text.charAt(index - 1) + text.charAt(index + length))
    if (whole) return { index, length, whole }
    first ??= { index, length, whole }
  }
  return first
}

/**
 * The sources that match, best first: the whole query before single terms, rare terms before common ones,
 * and whole words before parts of words. Equals keep their order.
 */
export function search<T extends { readonly text: string }>(sources: Iterable<T>, query: string): Hit<T>[] {
  const phrase = patternOf(query.trim())
  const terms = termsOf(query)
    .map(patternOf)
    .filter((term) => term.source !== phrase.source)
  const patterns = [phrase, ...terms]
  const found: { source: T; matches: (Match | undefined)[] }[] = []
  for (const source of sources) {
    if (source.text === '') continue
    const matches = patterns.map((pattern) => find(pattern, source.text))
    if (matches.some((match) => match)) found.push({ source, matches })
  }

  const rarity = patterns.map((_, at) =>
    Math.log(2 + found.length / (1 + found.filter(({ matches }) => matches[at]).length)),
  )
  // The whole query outweighs all of its terms together.
  const weights = rarity.with(0, 2 * rarity.reduce((sum, weight) => sum + weight))
  const ranked = found.flatMap(({ source, matches }) => {
    const scored = matches.flatMap((match, at) =>
      match ? { ...match, score: (weights[at] ?? 0) * (match.whole ? 1.25 : 1) } : [],
    )
    const [best] = scored.toSorted((a, b) => b.score - a.score)
    if (!best) return []
    const score = scored.reduce(
      (sum, each) => sum + each.score * (Math.abs(each.index - best.index) <= NEAR ? 1.25 : 1),
      0,
    )
    return { source, index: best.index, length: best.length, score }
  })
  return ranked.sort((a, b) => b.score - a.score)
}
