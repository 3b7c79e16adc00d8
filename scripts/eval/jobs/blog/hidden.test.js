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

const SITE = { title: 'Crumbs', url: 'https://example.org' }

test('search', () => {
  const texts = {
    loaf: 'A no-knead dough with seeds, fermented overnight.',
    scones: 'Add cream of tartar and seeds.',
    fish: 'No cream in this tartar sauce.',
  }
  const index = lib.searchIndex(
    Object.entries(texts).map(([slug, text]) => ({ slug, title: slug, date: '2025-03-03', tags: [slug], text })),
  )
  const expected = {
    'no-knead': 'loaf',
    '"cream of tartar"': 'scones',
    'cream -sauce': 'scones',
    'seeds -no-knead': 'scones',
    'seeds -tag:scones': 'loaf',
    'ferment*': 'loaf',
    'seeds -ferm*': 'scones',
    'fe*': '',
  }
  for (const [query, slugs] of Object.entries(expected))
    assert.equal(
      lib
        .searchPosts(index, query)
        .map(({ slug }) => slug)
        .join(),
      slugs,
    )
})

test('the calendar', () => {
  const changed = '2025-03-20T18:05:00Z'
  const notes = 'é🍞'.repeat(40)
  const classes = [
    { id: 'b', title: 'Rye, late', date: '2025-05-31', time: '23:00', state: 'full', place: 'Hall; back', post: 'rye' },
    { id: 'c', title: 'Buns', date: '2025-04-01', state: 'idea' },
    { id: 'a', title: 'Market', date: '2025-05-31', days: 2, state: 'cancelled', notes: `Note:\n${notes}` },
  ]
  const file = lib.classCalendar(
    classes.map((one) => ({ ...one, changed })),
    SITE,
  )
  for (const line of file.split('\r\n')) assert.ok(Buffer.byteLength(line) <= 75 && line.isWellFormed())
  const expected = String.raw`BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Crumbs//Classes//EN
X-WR-CALNAME:Crumbs
BEGIN:VEVENT
UID:a@example.org
DTSTAMP:20250320T180500Z
DTSTART;VALUE=DATE:20250531
DTEND;VALUE=DATE:20250602
SUMMARY:Market
DESCRIPTION:Note:\n${notes}
STATUS:CANCELLED
END:VEVENT
BEGIN:VEVENT
UID:b@example.org
DTSTAMP:20250320T180500Z
DTSTART:20250531T230000
DTEND:20250601T010000
SUMMARY:Rye\, late (full)
LOCATION:Hall\; back
URL:https://example.org/rye.html
STATUS:CONFIRMED
END:VEVENT
END:VCALENDAR
`
  assert.equal(file.replaceAll('\r\n ', ''), expected.replaceAll('\n', '\r\n'))
})

test('photos', () => {
  const exif = (turn) => `ffe10022 457869660000 4d4d002a00000008 0001 0112000300000001000${turn}0000 00000000`
  const sizeOf = (turn, frame) => {
    const hex = `ffd8 ${exif(turn)} ff${frame}000b 08 012c 0190 01011100 ffd9`
    const { width, height } = lib.photoSize(Buffer.from(hex.replaceAll(' ', ''), 'hex'))
    return `${width}x${height}`
  }
  assert.deepEqual(
    [sizeOf(6, 'c0'), sizeOf(8, 'c2'), sizeOf(3, 'c0'), sizeOf(1, 'c2')],
    ['300x400', '300x400', '400x300', '400x300'],
  )
})

test('broken links', () => {
  const good = ['../rye.html#method', 'cake.html', '../', '?print=1', '/rye.jpg?w=480', '/p%C3%A2te%20one.pdf']
  const bad = ['rye.html', '/ry.html?from=related', '../rye.html#methd']
  const files = {
    'index.html': '<p>Hello</p>',
    'rye.html': '<h2 id="method">Method</h2>',
    'rye.jpg': 'photo',
    'pâte one.pdf': 'sheet',
    'tags/cake.html': '<p>Cake</p>',
    'tags/bread.html': [...good, ...bad].map((target) => `<a href="${target}">x</a>`).join('\n'),
  }
  assert.deepEqual(
    lib.brokenLinks(files, SITE).map(({ target }) => target),
    bad,
  )
})

test('the newsletter', () => {
  for (const title of ['é'.repeat(50), `A${'é'.repeat(50)}`]) {
    const issue = { month: '2025-03', intro: 'News.', posts: [{ slug: 'rye', title, summary: 'Dense.' }] }
    const mail = lib.newsletterMail(SITE, issue, { address: 'ada@example.org', token: '4f2a' })
    const body = mail.slice(mail.indexOf('\r\n\r\n')).replaceAll('=\r\n', '')
    assert.match(body, /leave\?token=3D4f2a/)
    const words = /^Subject:.*(\r\n[ \t].*)*/m.exec(mail)[0].matchAll(/=\?UTF-8\?([BQ])\?(.*?)\?=/gi)
    const texts = [...words].map(([, kind, word]) =>
      /b/i.test(kind)
        ? Buffer.from(word, 'base64').toString()
        : decodeURIComponent(word.replaceAll('=', '%').replaceAll('_', ' ')),
    )
    assert.ok(texts.join('').endsWith(title))
  }
})

test('parts of a file', () => {
  const ask = (headers) => lib.previewAnswer({ 'a.mp4': Buffer.from('0123456789') }, { url: '/a.mp4', headers })
  const answers = {
    'bytes=0-1': [206, 'bytes 0-1/10', '01'],
    'bytes=7-': [206, 'bytes 7-9/10', '789'],
    'bytes=-2': [206, 'bytes 8-9/10', '89'],
    'bytes=8-50': [206, 'bytes 8-9/10', '89'],
    'bytes=10-': [416, 'bytes */10', ''],
    'bytes=5-2': [200, undefined, '0123456789'],
    'bytes=0-1,5-6': [200, undefined, '0123456789'],
  }
  for (const [range, expected] of Object.entries(answers)) {
    const { status, headers, body } = ask({ range })
    assert.deepEqual([status, headers['content-range'], String(body)], expected)
  }
  const { etag, 'accept-ranges': unit } = ask({}).headers
  assert.equal(unit, 'bytes')
  const conditions = [{ 'if-range': etag }, { 'if-range': '"old"' }, { 'if-none-match': etag }]
  assert.deepEqual(
    conditions.map((more) => ask({ range: 'bytes=0-1', ...more }).status),
    [206, 200, 304],
  )
})

test('the starter in a formula', () => {
  const { hydration, prefermented, rows } = lib.bakersFormula([
    '400 g white flour',
    '250 g water',
    '200 g rye flour starter',
  ])
  assert.deepEqual([hydration, prefermented, ...rows.map(({ percent }) => percent)], [70, 20, 80, 50, 40])
  const wet = {
    '160 g stiff starter (60%)': 72,
    '160 g levain, at 60%': 72,
    '150 g stiff levain': 70,
    '155 g biga': 71,
  }
  for (const [line, expected] of Object.entries(wet))
    assert.equal(
      lib.bakersFormula(['400 g white flour', '300 g water, to loosen the starter', line]).hydration,
      expected,
    )
})

test('backups', () => {
  const days = (from, count) => Array.from({ length: count }, (_, index) => `2025-03-${from + index}`)
  const months = ['2024-09-01', '2024-10-01', '2024-11-01', '2024-12-01', '2025-01-01', '2025-02-01']
  const partial = ['2025-03-01', ...days(20, 3)]
  const backups = [...months, ...partial, ...days(10, 9)]
    .sort((a, b) => a.localeCompare(b))
    .map((date) => ({ name: date, date, state: partial.includes(date) ? 'partial' : 'ok' }))
  assert.deepEqual(lib.backupsToDelete(backups), ['2024-09-01', '2025-03-01', '2025-03-11', ...days(20, 3)])
})

test('allergens', () => {
  const misleading = ['250 g buckwheat flour', '1 tsp cream of tartar', '1 eggplant', '50 g gluten-free oats']
  assert.deepEqual(lib.allergensIn([...misleading, '2 tbsp peanut butter', '100 ml almond milk']), {
    contains: ['nuts', 'peanuts'],
    optional: [],
  })
  const lines = [
    '2 Eggs',
    'rice flour and white flour',
    'sesame seeds (optional)',
    '1 yolk, optional',
    'cream, to serve',
  ]
  assert.deepEqual(lib.allergensIn(lines), { contains: ['gluten', 'egg'], optional: ['milk', 'sesame'] })
})
