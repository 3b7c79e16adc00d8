const text = (value) => value?.replace(/[\\;,]/g, '\\$&').replace(/\r?\n/g, '\\n')
const compact = (iso) => iso.replace(/[-:]/g, '')

function fold(line) {
  const rows = ['']
  for (const character of line) {
    if (Buffer.byteLength(rows.at(-1) + character) > 75) rows.push(' ')
    rows[rows.length - 1] += character
  }
  return `${rows.join('\r\n')}\r\n`
}

function eventOf({ id, title, date, time, minutes = 120, days = 1, place, notes, post, changed, state }, site) {
  const start = Date.parse(`${date}T${time ?? '00:00'}Z`)
  const at = (later) => compact(new Date(start + later * 60_000).toISOString()).slice(0, time ? 15 : 8)
  const kind = time ? '' : ';VALUE=DATE'
  return Object.entries({
    BEGIN: 'VEVENT',
    UID: `${id}@${new URL(site.url).hostname}`,
    DTSTAMP: compact(changed),
    [`DTSTART${kind}`]: at(0),
    [`DTEND${kind}`]: at(time ? minutes : days * 1440),
    SUMMARY: text(state === 'full' ? `${title} (full)` : title),
    LOCATION: text(place),
    DESCRIPTION: text(notes),
    URL: post && `${site.url}/${post}.html`,
    STATUS: state === 'cancelled' ? 'CANCELLED' : 'CONFIRMED',
    END: 'VEVENT',
  }).flatMap(([name, value]) => (value ? [`${name}:${value}`] : []))
}

export function classCalendar(classes, site) {
  const when = ({ date, time = '' }) => date + time
  const events = classes
    .filter(({ state }) => state !== 'idea')
    .sort((a, b) => when(a).localeCompare(when(b)))
    .flatMap((one) => eventOf(one, site))
  const head = ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Crumbs//Classes//EN', `X-WR-CALNAME:${text(site.title)}`]
  return [...head, ...events, 'END:VCALENDAR'].map(fold).join('')
}
