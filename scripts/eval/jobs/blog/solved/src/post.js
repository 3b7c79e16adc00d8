import { toHtml } from './markdown.js'
import { slugify } from './slug.js'

export function readPost(name, source) {
  const match = /^---\n([^]*?)\n---\n([^]*)$/.exec(source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'))
  if (!match) throw new Error(`${name} has no front matter`)
  const fields = {}
  for (const line of match[1].split('\n')) {
    const [key, value = ''] = line.split(/:(.*)/)
    fields[key.trim()] = value.trim()
  }
  if (!fields.title || !fields.date) throw new Error(`${name} needs a title and a date`)
  const tags = (fields.tags ?? '').split(',').map(slugify).filter(Boolean)
  return { ...fields, tags, slug: slugify(fields.title), html: toHtml(match[2]) }
}
