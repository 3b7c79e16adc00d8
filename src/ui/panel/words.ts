/** What it means for a text to hold a word of the filter. The host searches by it, and the page highlights. */

const escaped = (word: string): string => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** One pattern for each word, in any case, the longest first. */
export const patternsOf = (filter: string): RegExp[] =>
  (filter.match(/\S+/g) ?? []).toSorted((a, b) => b.length - a.length).map((word) => new RegExp(escaped(word), 'iu'))
