import { escape, inline } from './inline.js'
import { slugify, unique } from './slug.js'

function list(tag, lines, marker) {
  const items = lines.map((line) => `<li>${inline(line.replace(marker, ''))}</li>`)
  return `<${tag}>${items.join('')}</${tag}>`
}

function block(text, ids) {
  const lines = text.split('\n')
  const heading = /^(#{1,6}) (.*)$/.exec(text)
  if (heading)
    return `<h${heading[1].length} id="${unique(slugify(heading[2]), ids)}">${inline(heading[2])}</h${heading[1].length}>`
  const language = lines[0].length > 3 ? ` class="language-${lines[0].slice(3)}"` : ''
  if (text.startsWith('```')) return `<pre><code${language}>${escape(lines.slice(1, -1).join('\n'))}</code></pre>`
  if (lines.every((line) => /^\d+\. /.test(line))) return list('ol', lines, /^\d+\. /)
  if (lines.every((line) => line.startsWith('- '))) return list('ul', lines, '- ')
  if (lines.every((line) => line.startsWith('> ')))
    return `<blockquote>${inline(lines.map((line) => line.slice(2)).join(' '))}</blockquote>`
  return `<p>${inline(lines.join(' '))}</p>`
}

export function toHtml(markdown) {
  const ids = new Set()
  const blocks = markdown.match(/^```[^]*?^```|.+(?:\n(?!```).+)*/gm) ?? []
  return blocks.map((text) => block(text, ids)).join('\n')
}
