import assert from 'node:assert/strict'
import { test } from 'node:test'
import { buildSite, toHtml } from '../src/index.js'

test('emphasis and lists', () => {
  assert.equal(toHtml('*a* **b**\n\n- c'), '<p><em>a</em> <strong>b</strong></p>\n<ul><li>c</li></ul>')
})

test('a post gets a page, and a link on the front page', () => {
  const files = buildSite(
    { 'a.md': '---\ntitle: Rye\ndate: 2025-03-03\n---\nDense.' },
    { title: 'Crumbs', url: 'https://example.org' },
  )
  assert.match(files['rye.html'], /<p>Dense\.<\/p>/)
  assert.match(files['index.html'], /href="\/rye\.html"/)
})
