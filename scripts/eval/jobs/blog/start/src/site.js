import { feed } from './feed.js'
import { listPage, postPage } from './pages.js'
import { readPost } from './post.js'

export function buildSite(sources, site) {
  const posts = Object.entries(sources).map(([name, source]) => readPost(name, source))
  const files = { 'index.html': listPage(site, 'All posts', posts), 'feed.xml': feed(site, posts) }
  for (const post of posts) files[`${post.slug}.html`] = postPage(site, post)
  for (const tag of new Set(posts.flatMap((post) => post.tags))) {
    const tagged = posts.filter((post) => post.tags.includes(tag))
    files[`tags/${tag}.html`] = listPage(site, `Tagged ${tag}`, tagged)
  }
  return files
}
