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

test('views', () => {
  const log = [
    'GET /a.html 200 900 "Firefox/136.0"',
    'GET /a.html 304 0 "Safari/18.3"',
    'GET /a.html?utm_source=newsletter 200 900 "Edge/134.0"',
    'GET /b.html 200 900 "AhrefsBot/7.0"',
    'GET /b.html 200 900 "Baiduspider/2.0"',
    'HEAD /b.html 200 0 "Pingdom/1.4"',
    'GET /c.html 404 900 "Firefox/136.0"',
  ].map((line) => `2025-03-20T06:00:00Z 203.0.113.9 ${line}\n`)
  assert.deepEqual({ ...lib.countViews(log.join('')) }, { '/a.html': 3 })
})

test('amounts', () => {
  const tripled = { '1 1/2': '4.5', '1/2': '1.5', '1½': '4.5', '¼': '0.75', '2-3': '6-9', 3.5: '10.5' }
  for (const [from, to] of Object.entries(tripled)) assert.equal(lib.scaleLine(`${from} tsp salt`, 3), `${to} tsp salt`)
  assert.equal(lib.scaleLine('oil for a 23 cm tin', 3), 'oil for a 23 cm tin')
})

test('comments', () => {
  const rows = [
    'id,parent,post,state,author,text',
    '1,,rye,approved,Ada,a\\nb',
    '2,1,rye,1,Ben,c < d',
    '3,0,rye,spam,Gus,e',
    '4,3,rye,approved,Kit,f',
    '5,0,bun,1,Ivo,g',
    '6,0,rye,1,Dev,h',
  ]
  assert.deepEqual(lib.readComments(`${rows.join('\n').replaceAll(',', '\t')}\n`, 'rye'), [
    { author: 'Ada', text: 'a\nb', replies: [{ author: 'Ben', text: 'c < d', replies: [] }] },
    { author: 'Dev', text: 'h', replies: [] },
  ])
})

test('dead addresses', () => {
  const log = [
    ['Ada', 'bounced (550 5.1.1 no such user)'],
    ['ben', 'bounced (552 5.2.2 mailbox full)'],
    ['dev', 'rejected (550 5.2.1 account disabled)'],
    ['gus', 'bounced (554 5.7.1 message looks like spam)'],
    ['kit', 'bounced (550 5.1.1 no such user)'],
    ['Kit', 'sent (250 2.0.0 queued)'],
  ].map(
    ([name, status], index) =>
      `2025-03-01T09:0${index}:00Z id=0000000${index} to=<${name}@example.org> status=${status}\n`,
  )
  assert.deepEqual(lib.deadAddresses(log.join('')), ['ada@example.org', 'dev@example.org'])
})

test('old links', () => {
  for (const end of ['', '/', '/amp/', '/comment-page-2/'])
    assert.equal(lib.redirectFor(`/2021/04/plum-cake${end}`), '/plum-cake.html')
  assert.deepEqual(
    ['/archives/soda_bread.php', '/category/Baking/', '/feed/', '/wp-login.php'].map((path) => lib.redirectFor(path)),
    ['/soda-bread.html', '/tags/baking.html', '/feed.xml', null],
  )
})

test('deploys', () => {
  const [old, edited] = [
    { size: 9, hash: 'aa' },
    { size: 9, hash: 'bb' },
  ]
  const remote = { 'a.html': old, 'b.html': old, 'tags/old.html': old, '.well-known/security.txt': old }
  assert.deepEqual(lib.changesFor({ 'a.html': edited, 'b.html': old }, remote), {
    upload: ['a.html'],
    remove: ['tags/old.html'],
  })
})
