// The search box. The index is made once for a build and is plain JSON, so that the browser can load it.
//
// A query is words, all of which a post must have. "Words in quotes" must stand together and in that order,
// -word leaves out the posts that have the word, and tag:bread keeps to one tag.

const COMMON = new Set(
  'a an and are as at be but by for from i if in is it my of on or so that the then this to was with'.split(' '),
)

// Readers write from both sides of the Atlantic.
const SPELLINGS = new Map([
  ['flavor', 'flavour'],
  ['color', 'colour'],
  ['mold', 'mould'],
  ['yogurt', 'yoghurt'],
  ['donut', 'doughnut'],
  ['savory', 'savoury'],
  ['wholewheat', 'wholemeal'],
  ['cornstarch', 'cornflour'],
])

const WEIGHTS = { title: 5, tags: 3, text: 1 }
const EXCERPT_WORDS = 24

function singular(word) {
  if (word === 'loaves') return 'loaf'
  if (word === 'halves') return 'half'
  if (/(rr|tr)ies$/.test(word)) return `${word.slice(0, -3)}y`
  if (/(ch|sh|ss|x)es$/.test(word) && word !== 'brioches') return word.slice(0, -2)
  return word.length > 3 && /[^su]s$/.test(word) ? word.slice(0, -1) : word
}

function termOf(word) {
  const plain = singular(word)
  return SPELLINGS.get(plain) ?? plain
}

/** The terms of a text, each with the place of its word. Common words are skipped, but still take up a place. */
function termsOf(text) {
  const folded = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replace(/['’]/g, '')
  return (folded.match(/[a-z0-9]+/g) ?? [])
    .map((word, place) => ({ word, place }))
    .filter(({ word }) => !COMMON.has(word))
    .map(({ word, place }) => ({ term: termOf(word), place }))
}

/** Takes posts as `{ slug, title, date, tags, text }`, where the text is plain. */
export function searchIndex(posts) {
  const entries = new Map()
  posts.forEach((post, number) => {
    const fields = { title: post.title, tags: post.tags.join(' '), text: post.text }
    for (const [field, text] of Object.entries(fields)) {
      for (const { term, place } of termsOf(text)) {
        if (!entries.has(term)) entries.set(term, [])
        entries.get(term).push({ number, field, place })
      }
    }
  })
  return {
    posts: posts.map(({ slug, title, date, tags, text }) => ({ slug, title, date, tags, text })),
    terms: Object.fromEntries(entries),
  }
}

function parseQuery(query) {
  const parsed = { wanted: [], unwanted: [], tags: [] }
  for (const [, minus, quoted, tag, word] of query.matchAll(/(-?)(?:"([^"]*)"|tag:(\S+)|([^\s"-]+))/g)) {
    if (tag) {
      parsed.tags.push(tag.toLowerCase())
      continue
    }
    const phrase = termsOf(quoted ?? word)
    if (phrase.length > 0) parsed[minus ? 'unwanted' : 'wanted'].push(phrase)
  }
  return parsed
}

function hitsOf(index, term, number) {
  return Object.hasOwn(index.terms, term) ? index.terms[term].filter((hit) => hit.number === number) : []
}

/** Where a phrase starts in one post. A single word is a phrase of one term. */
function startsOf(index, [first, ...rest], number) {
  return hitsOf(index, first.term, number).filter((start) =>
    rest.every(({ term }, step) =>
      hitsOf(index, term, number).some((hit) => hit.field === start.field && hit.place === start.place + step + 1),
    ),
  )
}

/** A word counts for less each time that it comes again, so that long posts do not always win. */
function scoreOf(starts) {
  let score = 0
  for (const [field, weight] of Object.entries(WEIGHTS)) {
    score += weight * Math.log2(1 + starts.filter((start) => start.field === field).length)
  }
  return score
}

function excerptOf(text, starts) {
  const words = text.split(/\s+/).filter(Boolean)
  const near = starts.find((start) => start.field === 'text')?.place ?? 0
  const from = Math.max(0, Math.min(near - EXCERPT_WORDS / 2, words.length - EXCERPT_WORDS))
  const to = from + EXCERPT_WORDS
  return `${from > 0 ? '… ' : ''}${words.slice(from, to).join(' ')}${to < words.length ? ' …' : ''}`
}

/** The best posts first, each as `{ slug, title, excerpt }`. Of two equally good ones, the newer is first. */
export function searchPosts(index, query, limit = 20) {
  const { wanted, unwanted, tags } = parseQuery(query)
  if (wanted.length === 0 && tags.length === 0) return []
  const found = []
  index.posts.forEach((post, number) => {
    if (!tags.every((tag) => post.tags.some((own) => own.toLowerCase() === tag))) return
    if (unwanted.some((phrase) => startsOf(index, phrase, number).length > 0)) return
    const starts = wanted.map((phrase) => startsOf(index, phrase, number))
    if (starts.some((list) => list.length === 0)) return
    found.push({ post, starts: starts.flat(), score: starts.reduce((sum, list) => sum + scoreOf(list), 0) })
  })
  return found
    .sort((a, b) => b.score - a.score || b.post.date.localeCompare(a.post.date))
    .slice(0, limit)
    .map(({ post, starts }) => ({ slug: post.slug, title: post.title, excerpt: excerptOf(post.text, starts) }))
}
