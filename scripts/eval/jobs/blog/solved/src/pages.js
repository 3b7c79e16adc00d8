import { escape } from './inline.js'

const layout = (site, title, body) => `<!doctype html>
<meta charset="utf-8">
<title>${escape(title)} | ${site.title}</title>
<link rel="alternate" type="application/rss+xml" href="/feed.xml">
<header><a href="/">${site.title}</a></header>
<main>
<h1>${escape(title)}</h1>
${body}
</main>
`

export function postPage(site, post) {
  const tags = post.tags.map((tag) => `<a href="/tags/${tag}.html">${tag}</a>`)
  return layout(site, post.title, `<time>${post.date}</time>\n${post.html}\n<footer>${tags.join(' ')}</footer>`)
}

export function listPage(site, title, posts) {
  const items = posts.map((post) => `<li><a href="/${post.slug}.html">${escape(post.title)}</a> ${post.date}</li>`)
  return layout(site, title, `<ul>\n${items.join('\n')}\n</ul>`)
}
