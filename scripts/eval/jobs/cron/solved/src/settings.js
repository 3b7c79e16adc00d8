// The limits of each job. See docs/settings.md.

const BUILT_IN = { timeout: 3600, memory: 512, retries: 2, enabled: true, channel: '#ops' }
const SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 }
const MEGABYTES = { M: 1, G: 1024 }

const READERS = {
  timeout(text) {
    if (!/^(\d+[dhms]\s*)+$/.test(text)) throw new Error(`"${text}" is no length of time`)
    return [...text.matchAll(/(\d+)([dhms])/g)].reduce((sum, [, count, unit]) => sum + count * SECONDS[unit], 0)
  },
  memory(text) {
    const [, count, unit] = /^(\d+(?:\.\d+)?)([MG])$/.exec(text) ?? []
    if (!unit) throw new Error(`"${text}" is no amount of memory`)
    return Math.ceil(Number(count) * MEGABYTES[unit])
  },
  retries(text) {
    if (!/^\d+$/.test(text)) throw new Error(`"${text}" is no whole number`)
    return Number(text)
  },
  enabled(text) {
    if (!/^(yes|no)$/i.test(text)) throw new Error(`"${text}" is neither yes nor no`)
    return text.toLowerCase() === 'yes'
  },
  channel: (text) => text,
  use: (text) => text,
}

const withoutComment = (line) => line.replace(/("[^"]*")|#.*/g, '$1').trim()
const withoutQuotes = (value) => value.replace(/^"(.*)"$/, '$1')

function readPair(section, line) {
  const [, key, value] = /^(\w+)\s*=\s*(.*)$/.exec(line) ?? []
  if (!key) throw new Error(`"${line}" is neither a section nor a setting`)
  if (!section) throw new Error(`${key} comes before the first section`)
  if (!Object.hasOwn(READERS, key)) throw new Error(`unknown key ${key}`)
  section[key] = READERS[key](withoutQuotes(value))
}

// The values of each section as they are written, by titles such as "job backup".
function sectionsOf(text) {
  const sections = new Map()
  let section
  for (const [index, line] of text.split(/\r?\n/).map(withoutComment).entries()) {
    if (line === '') continue
    const [, title] = /^\[(defaults|(?:job|profile) [\w-]+)\]$/.exec(line) ?? []
    if (title) {
      section = sections.get(title) ?? {}
      sections.set(title, section)
      continue
    }
    try {
      readPair(section, line)
    } catch (error) {
      throw new Error(`line ${index + 1}: ${error.message}`)
    }
  }
  return sections
}

// A section, and then those that it takes values from.
function layersOf(sections, section, seen = []) {
  if (seen.includes(section)) throw new Error(`the profile ${section.use} uses itself`)
  if (!section.use) return [section]
  const profile = sections.get(`profile ${section.use}`)
  if (!profile) throw new Error(`unknown profile ${section.use}`)
  return [section, ...layersOf(sections, profile, [...seen, section])]
}

function resolve(sections, section) {
  const layers = [...layersOf(sections, section), sections.get('defaults') ?? {}, BUILT_IN]
  return Object.fromEntries(Object.keys(BUILT_IN).map((key) => [key, layers.find((layer) => key in layer)[key]]))
}

export function parseSettings(text) {
  const sections = sectionsOf(text)
  const jobs = [...sections].filter(([title]) => title.startsWith('job '))
  return Object.fromEntries(jobs.map(([title, section]) => [title.slice(4), resolve(sections, section)]))
}

export function changesOf(before, after) {
  const changes = []
  for (const job of new Set([...Object.keys(before), ...Object.keys(after)])) {
    if (!before[job]) changes.push(`${job} is new`)
    else if (!after[job]) changes.push(`${job} is gone`)
    else {
      const keys = Object.keys(BUILT_IN).filter((key) => before[job][key] !== after[job][key])
      changes.push(...keys.map((key) => `${job}: ${key} goes from ${before[job][key]} to ${after[job][key]}`))
    }
  }
  return changes
}
