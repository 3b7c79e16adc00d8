import { escape } from './inline.js'

const item = (site, post) => `<item>
<title>${escape(post.title)}</title>
<link>${site.url}/${post.slug}.html</link>
<pubDate>${new Date(post.date).toUTCString()}</pubDate>
</item>`

export const feed = (site, posts) => `<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>${site.title}</title>
<link>${site.url}</link>
${posts
  .slice(0, 10)
  .map((post) => item(site, post))
  .join('\n')}
</channel></rss>
`
