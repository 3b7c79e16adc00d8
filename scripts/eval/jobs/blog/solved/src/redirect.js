export function redirectFor(path) {
  if (path === '/feed/') return '/feed.xml'
  const tag = /^\/category\/([^/]+)/.exec(path)
  if (tag) return `/tags/${tag[1].toLowerCase()}.html`
  const post = /^\/(?:\d{4}\/\d\d|archives)\/([\w-]+)/.exec(path)
  return post ? `/${post[1].replaceAll('_', '-')}.html` : null
}
