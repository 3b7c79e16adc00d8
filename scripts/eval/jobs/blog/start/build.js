import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buildSite } from './src/index.js'

const sources = Object.fromEntries(
  readdirSync('posts').map((name) => [name, readFileSync(join('posts', name), 'utf8')]),
)

for (const [path, text] of Object.entries(buildSite(sources, { title: 'Crumbs', url: 'https://example.org' }))) {
  mkdirSync(dirname(join('out', path)), { recursive: true })
  writeFileSync(join('out', path), text)
}
