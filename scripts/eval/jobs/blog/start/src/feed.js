const item = (post) => `<item>
<title>${post.title}</title>
<link>/${post.slug}.html</link>
<pubDate>${post.date}</pubDate>
</item>`

export const feed = (site, posts) => `<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>${site.title}</title>
<link>${site.url}</link>
${posts.map(item).join('\n')}
</channel></rss>
`
