function eventOf(line) {
  const [time, host, kind, ...pairs] = line.trim().split(/\s+/)
  const keys = Object.fromEntries(pairs.map((pair) => pair.split('=')))
  return { ...keys, time: new Date(time), host, kind }
}

// The runs in a journal. See docs/journal.md.
export function runsOf(text) {
  const runs = []
  const open = new Map()
  for (const event of text.split('\n').map(eventOf)) {
    const key = `${event.host} ${event.run}`
    if (event.kind === 'start') {
      const run = { host: event.host, job: event.job, started: event.time, seconds: null, outcome: 'running' }
      runs.push(run)
      open.set(key, run)
    } else if (event.kind === 'end' && open.has(key)) {
      const run = open.get(key)
      run.seconds = (event.time - run.started) / 1000
      run.outcome = event.code === '0' ? 'ok' : 'failed'
      open.delete(key)
    } else if (event.kind === 'boot') {
      for (const [id, run] of open) {
        if (run.host !== event.host) continue
        run.outcome = 'lost'
        open.delete(id)
      }
    }
  }
  return runs
}
