import { next } from './schedule.js'

const stamp = (date) => date.toISOString().replace(/[-:]|\.\d+/g, '')
const escaped = (text) => text.replace(/[\\;,]/g, '\\$&').replace(/\r?\n/g, '\\n')
const part = (count, unit) => (count ? `${count}${unit}` : '')

function folded(line) {
  const lines = ['']
  for (const character of line) {
    if (Buffer.byteLength(lines.at(-1) + character) > 75) lines.push(' ')
    lines[lines.length - 1] += character
  }
  return `${lines.join('\r\n')}\r\n`
}

function eventsOf(job, from, until) {
  const events = []
  for (
    let start = next(job.expression, new Date(from - 1));
    start && start < until;
    start = next(job.expression, start)
  )
    events.push({ ...job, start })
  return events
}

export function calendarFeed(jobs, from, until) {
  const events = jobs.flatMap((job) => eventsOf(job, from, until)).toSorted((a, b) => a.start - b.start)
  const lines = events.flatMap(({ name, start, minutes, description, teams = [] }) => [
    'BEGIN:VEVENT',
    `UID:${name.replace(/[^A-Za-z0-9]+/g, '-')}-${stamp(start)}@cron.example.com`,
    `DTSTAMP:${stamp(from)}`,
    `DTSTART:${stamp(start)}`,
    `DURATION:PT${part(Math.floor(minutes / 60), 'H')}${part(minutes % 60, 'M')}`,
    `SUMMARY:${escaped(name)}`,
    ...(description ? [`DESCRIPTION:${escaped(description)}`] : []),
    ...(teams.length > 0 ? [`CATEGORIES:${teams.map(escaped).join(',')}`] : []),
    'END:VEVENT',
  ])
  return ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//ops//cron//EN', ...lines, 'END:VCALENDAR'].map(folded).join('')
}
