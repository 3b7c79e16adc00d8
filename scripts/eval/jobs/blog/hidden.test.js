import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as lib from './src/index.js'

const post = (title, day = 3, more = '', body = 'Text.') =>
  `---\ntitle: ${title}\ndate: 2025-03-${String(day).padStart(2, '0')}${more}\n---\n${body}\n`

const build = (...posts) =>
  lib.buildSite(Object.fromEntries(posts.map((text, index) => [`${index}.md`, text])), {
    title: 'Crumbs',
    url: 'https://example.org',
  })

test('text and titles are escaped', () => {
  assert.equal(lib.toHtml('a < b && c'), '<p>a &lt; b &amp;&amp; c</p>')
  for (const text of Object.values(build(post('Salt & <pepper>', 3, '\ntags: a'))))
    assert.doesNotMatch(text, /& |<pepper/)
})

test('addresses', () => {
  assert.ok(build(post('Crème brûlée, again!'))['creme-brulee-again.html'])
})

test('code is left as typed', () => {
  assert.equal(lib.toHtml('`a * b * c < d` and *e*'), '<p><code>a * b * c &lt; d</code> and <em>e</em></p>')
})

test('a post from Notepad', () => {
  const text = post('Rye', 3, '', 'One.\n\nTwo.')
  assert.deepEqual(build(`\uFEFF${text.replaceAll('\n', '\r\n')}`), build(text))
})

test('a colon in a title', () => {
  assert.match(build(post('Rye: part two'))['index.html'], /Rye: part two/)
})

test('drafts', () => {
  const files = build(post('Secret', 3, '\ndraft: true\ntags: secret'), post('Open', 4, '\ndraft: false'))
  assert.doesNotMatch(JSON.stringify(files), /secret/i)
  assert.ok(files['open.html'])
})

test('fenced code', () => {
  assert.match(
    lib.toHtml('```js\na < *b*\n\n# c\n```\n\nAfter.'),
    /^<pre><code class="language-js">a &lt; \*b\*\n\n# c\n?<\/code><\/pre>\n<p>After/,
  )
})

test('the newest post is first', () => {
  assert.match(build(post('Middle', 2), post('Old', 1), post('New', 3))['index.html'], /New[^]*Middle[^]*Old/)
})

test('equal titles', () => {
  const files = build(post('Rye', 5, '', 'Second'), post('Rye', 1, '', 'First'), post('Rye', 9, '', 'Third'))
  assert.match(files['rye.html'] + files['rye-2.html'] + files['rye-3.html'], /First[^]*Second[^]*Third/)
})

test('headings have ids', () => {
  assert.match(lib.toHtml('## Crème & tea\n\n### Crème & tea'), /<h2 id="creme-tea">[^]*<h3 id="creme-tea-2">/)
})

test('numbered lists', () => {
  assert.equal(lib.toHtml('1. *a*\n2. b').replaceAll('\n', ''), '<ol><li><em>a</em></li><li>b</li></ol>')
})

test('tags', () => {
  const files = build(post('Rye', 1, '\ntags: Baking'), post('Bun', 2, '\ntags: baking'), post('Bare'))
  assert.deepEqual(
    Object.keys(files).filter((path) => path.startsWith('tags/')),
    ['tags/baking.html'],
  )
  for (const title of ['Rye', 'Bun']) assert.ok(files['tags/baking.html'].includes(title))
  assert.match(files['rye.html'], /href="\/tags\/baking\.html"/)
})

test('the feed', () => {
  const xml = build(...Array.from({ length: 12 }, (_, index) => post(`Day ${index + 1}`, index + 1)))['feed.xml']
  assert.equal(xml.match(/<item>/g).length, 10)
  assert.match(xml, /<link>https:\/\/example\.org\/day-3\.html<\/link>\s*<pubDate>Mon, 03 Mar 2025 00:00:00 GMT/)
})
