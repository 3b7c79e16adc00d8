export function summarize(runs) {
  const ended = runs.filter(({ outcome }) => outcome !== 'running')
  const jobs = Map.groupBy(ended, ({ job }) => job)
  return [...jobs.keys()]
    .sort((a, b) => a.localeCompare(b))
    .map((job) => {
      const all = jobs.get(job)
      const times = all.flatMap(({ outcome, seconds }) => (outcome === 'ok' ? [seconds] : [])).sort((a, b) => a - b)
      const rank = (share) => times[Math.ceil(times.length * share) - 1] ?? null
      return { job, runs: all.length, failures: all.length - times.length, median: rank(0.5), p95: rank(0.95) }
    })
}

const FAMILIES = [
  { name: 'cron_runs_total', type: 'counter', labels: { runs: '' } },
  { name: 'cron_failures_total', type: 'counter', labels: { failures: '' } },
  { name: 'cron_seconds', type: 'gauge', labels: { median: ',quantile="0.5"', p95: ',quantile="0.95"' } },
]

export function metrics(summaries) {
  let text = ''
  for (const { name, type, labels } of FAMILIES) {
    text += `# TYPE ${name} ${type}\n`
    for (const row of summaries)
      for (const [key, label] of Object.entries(labels))
        if (row[key] !== null) text += `${name}{job="${row.job.replace(/["\\]/g, '\\$&')}"${label}} ${row[key]}\n`
  }
  return text
}
