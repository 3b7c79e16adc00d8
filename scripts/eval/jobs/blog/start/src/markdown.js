import { inline } from './inline.js'

function list(tag, lines, marker) {
  const items = lines.map((line) => `<li>${inline(line.replace(marker, ''))}</li>`)
  return `<${tag}>${items.join('')}</${tag}>`
}

function block(text) {
  const lines = text.split('\n')
  const heading = /^(#{1,6}) (.*)$/.exec(text)
  if (heading) return `<h${heading[1].length}>${inline(heading[2])}</h${heading[1].length}>`
  if (text.startsWith('```')) return `<pre><code>${lines.slice(1, -1).join('\n')}</code></pre>`
  if (lines.every((line) => line.startsWith('- '))) return list('ul', lines, '- ')
  if (lines.every((line) => line.startsWith('> ')))
    return `<blockquote>${inline(lines.map((line) => line.slice(2)).join(' '))}</blockquote>`
  return `<p>${inline(lines.join(' '))}</p>`
}

export function toHtml(markdown) {
  return markdown
    .trim()
    .split(/\n{2,}/)
    .map(block)
    .join('\n')
}
