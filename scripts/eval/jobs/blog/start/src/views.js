/** How often each page was read, from the host's log: `{ path: count }`. */
export function countViews(log) {
  const views = {}
  for (const line of log.split('\n').filter(Boolean)) {
    const [, method, path, status, agent] = /^\S+ \S+ (\S+) (\S+) (\d+) \d+ "(.*)"/.exec(line)
    if (method === 'POST' || status !== '200' || agent.includes('bot')) continue
    if (path.endsWith('.html')) views[path] = (views[path] ?? 0) + 1
  }
  return views
}
