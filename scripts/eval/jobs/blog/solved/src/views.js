/** How often each page was read, from the host's log: `{ path: count }`. */
export function countViews(log) {
  const views = {}
  for (const line of log.split('\n').filter(Boolean)) {
    const [, method, path, status, agent] = /^\S+ \S+ (\S+) ([^\s?]+)\S* (\d+) \d+ "(.*)"/.exec(line)
    if (method !== 'GET' || !['200', '304'].includes(status) || /bot|spider/i.test(agent)) continue
    if (path.endsWith('.html')) views[path] = (views[path] ?? 0) + 1
  }
  return views
}
