/** The ways in which a text may spell what was asked for, as sources of regular expressions that ignore case. */

/** Letters and digits of the scripts that put spaces between words. */
const WORD = '[\\w\\u00c0-\\u052f]'
const IS_WORD = new RegExp(WORD)

/** Where the words of an identifier meet: `get_user`, `get-user`, `get user`, `getUser`, `HTTPServer`. */
const JOINT = /(?<=[\p{L}\p{N}])[\s_-]+(?=[\p{L}\p{N}])|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u
/** English endings that leave enough of the word to know it by. */
const ENDING = /(?<=\w{4})(es|ed|ing)$|(?<=\w(x|ch|sh))es$|(?<=\w\w[a-rt-z])s$/i
const Y_ENDING = /(?<=\w{3})(y|ies|ied)$/i

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+')

/** A model that takes the query for a pattern escapes its punctuation. */
const unescaped = (text: string): string => text.replace(/^\\b|\\b$|\\(?=[^\w\s])/g, '') || text

function inEachForm(text: string, spell: (form: string) => string): string {
  const forms = [text, unescaped(text)].flatMap((form) => [form, form.normalize('NFC'), form.normalize('NFD')])
  return [...new Set(forms)].map(spell).join('|')
}

/** The text itself, and not as a part of a longer word. */
export const exactly = (text: string): string =>
  inEachForm(text, (form) => {
    const guard = (edge: string, look: string): string => (IS_WORD.test(edge) ? `(?${look}${WORD})` : '')
    return guard(form.slice(0, 1), '<!') + literal(form) + guard(form.slice(-1), '!')
  })

/** Also as a part of a word, with another ending, or with its words joined in another way. */
export const loosely = (text: string): string =>
  inEachForm(text, (form) => {
    const [stem, end] = Y_ENDING.test(form) ? [form.replace(Y_ENDING, ''), '[yi]'] : [form.replace(ENDING, ''), '']
    return stem.split(JOINT).map(literal).join('[\\s_-]*') + end
  })

/** Shorter words are one slip away from too many others. Longer ones are pasted, not typed. */
const TYPED = { shortest: 5, longest: 40 }
/** From this length on, a word with a slip is still unlikely to be a part of another by chance. */
const DISTINCT = 8

const joined = (letters: readonly string[]): string => letters.join('[_-]?')

/** The letters with one wrong, extra or missing, or with two swapped. */
function slipped(letters: readonly string[]): string {
  const slips = letters.flatMap((letter, at) => [
    letters.toSpliced(at, 1, '\\w?'),
    letters.toSpliced(at, 0, '\\w'),
    letters.toSpliced(at, 2, letters[at + 1] ?? '', letter),
  ])
  return `(?:${slips.map(joined).join('|')})`
}

/** With one slip of the hand, and without a path's folders. `undefined` if the text is not a word that one types. */
export function nearly(text: string): string | undefined {
  const name = unescaped(text).replace(/^.*[/\\](?=.)/, '')
  const letters = Array.from(name.replace(/(?<=\w{5})s$|[_-]/g, ''), literal)
  if (letters.length < TYPED.shortest || letters.length > TYPED.longest) return undefined
  // One slip leaves one half whole. Looking for the halves first is several times faster than for each slip.
  const middle = letters.length >> 1
  const [head, tail] = [joined(letters.slice(0, middle)), joined(letters.slice(middle + 1))]
  const [before, after] = letters.length < DISTINCT ? [`(?<!${WORD})`, '(?![a-rt-z])'] : ['', '']
  const byHead = `${before}${head}[_-]?${slipped(letters.slice(middle))}`
  const byTail = `${tail}(?<=${before}${slipped(letters.slice(0, middle + 1))}[_-]?${tail})`
  return `(?:${byHead}|${byTail})${after}`
}
