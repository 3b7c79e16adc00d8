/** Reads a query as models write them: a name, some names, `a|b`, a line of output, or a question. */

export interface Word {
  readonly text: string
  /** Whether it is the name of something, or an alternative by itself, and so says more than a plain word. */
  readonly isName: boolean
}

export interface Query {
  readonly words: readonly Word[]
  /** The whole query and each alternative, where they are more than one word. Each comes with the words in it. */
  readonly phrases: readonly { readonly text: string; readonly words: readonly Word[] }[]
}

/** These bound the time of a search. */
const MAX_WORDS = 12
const MAX_PHRASES = 4

const OR = /\\?\|| OR /
const GAP = /[\s,]+|\.[*+]\??|\\s[*+]?(?![a-z]{2})/
const EDGES = /^["'`“‘(^*]+|["'`”’().:;?!$*]+$/g
const UNSPACED =
  /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー，。？！：；、「」（）]+)/u
/** A capital after the first letter, a digit, or punctuation inside. */
const LIKE_CODE = /.\p{Lu}|\d|_|\w[./\\:-]+\w/u

/** The words of which questions are made, in English and Chinese. Rarity alone cannot tell them in a log. */
const FILLERS = new Set(
  `a about after again all an and any are as at be been before but by can could did do does earlier for from get got had has
  have how i if in into is it its me my of on or our say said should show so tell that the their then there these they this to
  us was we were what what's when where which who why will with would you your
  的 了 吗 呢 是 在 有 和 与 或 我 你 它 这 那 请 个 到 被 把 么 我们 这个 那个 什么 为什么 怎么 如何 哪 哪个 哪些 哪里 多少 之前 刚才 是否`.split(
    /\s+/,
  ),
)

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

/** Splits at spaces, and by the dictionary in scripts that have none. */
function tokensOf(text: string): string[] {
  const tokens = text
    .split(GAP)
    .flatMap((token) => token.split(UNSPACED))
    .flatMap((run) =>
      UNSPACED.test(run)
        ? [...segmenter.segment(run)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []))
        : run.replace(EDGES, ''),
    )
    .filter((token) => token !== '')
  const telling = tokens.filter((token) => !FILLERS.has(token.toLowerCase()))
  return telling.length > 0 ? telling : tokens
}

/** `query` must not be blank. */
export function parseQuery(query: string): Query {
  const whole = query.trim()
  const options = whole.split(OR).map((text) => ({ text: text.trim(), tokens: tokensOf(text) }))
  const tokens = options.flatMap((option) => option.tokens)
  const isName = (text: string): boolean =>
    LIKE_CODE.test(text) || options.some((option) => option.tokens.length === 1 && option.tokens[0] === text)
  const words = [...new Set(tokens.length > 0 ? tokens : [whole])]
    .map((text) => ({ text, isName: isName(text) }))
    .toSorted((a, b) => Number(b.isName) - Number(a.isName))
    .slice(0, MAX_WORDS)
  const phrases = [{ text: whole, tokens }, ...options.filter(({ text }) => text !== whole)]
    .map(({ text, tokens: own }) => ({ text, words: words.filter((word) => own.includes(word.text)) }))
    .filter(({ text, words: own }) => own.length > 0 && own[0]?.text !== text)
  return { words, phrases: phrases.slice(0, MAX_PHRASES) }
}
