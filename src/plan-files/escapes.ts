/** Spells, as `&#13;`, the few characters that a text file or an editor would not keep. */

export const reference = (character: string): string => `&#${character.codePointAt(0)};`

/** Controls but the tab, lone surrogates, marks that reorder or end a line, a last space, and a look-alike's `&`. */
const FRAGILE = /(?!\t)[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]|\s$|&(?=#\d{1,6};)/gu

/** One line of text, such that `unescapeText` gives it back exactly. */
export const escapeLine = (line: string): string => line.replace(FRAGILE, reference)

export const unescapeText = (text: string): string =>
  text.replace(/&#(\d{1,6});/g, (_, code: string) => String.fromCodePoint(Number(code)))
