import { station } from './stations.js'

const IDS = ['A1', 'A2', 'B7']
const LOWEST = -10
const HIGHEST = 10
const HELP = 'Text NOW, ADD <station>, DROP <station>, BELOW <degrees>, QUIET <from>-<to>, QUIET OFF, STATUS or STOP'

/** Something that the grower can put right. Its message goes into the reply. */
class Misunderstood extends Error {}

function national(phone) {
  return phone.replaceAll(' ', '').replace(/^(\+|00)44/, '0')
}

function wordsOf(text) {
  return text
    .trim()
    .split('\n')[0]
    .replace(/[.!?\s]+$/, '')
    .replace(/[–−]/g, '-')
    .toLowerCase()
    .split(/\s+/)
}

function stationIn(words) {
  const wanted = words.join(' ')
  if (!wanted) throw new Misunderstood('which station?')
  const id = IDS.find((one) => one.toLowerCase() === wanted || station(one).name.toLowerCase() === wanted)
  if (!id) throw new Misunderstood(`we have no station ${wanted}`)
  return id
}

function degreesIn(words) {
  const found = words.join(' ').match(/^([-+]?\d+(?:[.,]\d+)?) ?(?:°?c)?$/)
  if (!found) throw new Misunderstood('BELOW needs a temperature')
  const degrees = Number(found[1].replace(',', '.'))
  if (degrees < LOWEST || degrees > HIGHEST) throw new Misunderstood(`BELOW goes from ${LOWEST} to ${HIGHEST}`)
  return degrees
}

function hourOf(text) {
  const [, figure, half] = text.match(/^(\d\d?) ?(am|pm)?$/) ?? []
  const hour = Number(figure)
  if (half && hour >= 1 && hour <= 12) return (hour % 12) + (half === 'pm' ? 12 : 0)
  if (half || !(hour >= 0 && hour <= 23)) throw new Misunderstood(`${text} is no hour`)
  return hour
}

function hoursIn(words) {
  const ends = words.join(' ').split(/ ?(?:-|to) ?/)
  if (ends.length !== 2) throw new Misunderstood('QUIET needs two hours, such as 22-5')
  return ends.map(hourOf)
}

const clock = (hour) => `${String(hour).padStart(2, '0')}:00`

function settingsOf({ stations, below, quiet }) {
  if (stations.length === 0) return 'No alerts. Text ADD and a station to start again'
  const names = stations.map((id) => station(id).name).join(', ')
  const hours = quiet ? `, not ${clock(quiet[0])}-${clock(quiet[1])}` : ''
  return `Alerts below ${below}C at ${names}${hours}`
}

function conditionsAt(id, reading) {
  const { name } = station(id)
  if (!reading) return `${name} not heard`
  const temperature = reading.temperature?.toFixed(1) ?? '?'
  return `${name} ${temperature}C ${reading.humidity ?? '?'}% at ${reading.time.slice(11, 16)}`
}

// A command that returns nothing is answered with the grower's settings.
const COMMANDS = {
  now(grower, words, latest) {
    const ids = words.length > 0 ? [stationIn(words)] : grower.stations
    if (ids.length === 0) throw new Misunderstood('which station?')
    return ids.map((id) => conditionsAt(id, latest(id))).join('\n')
  },

  add(grower, words) {
    grower.stations = [...new Set([...grower.stations, stationIn(words)])]
  },

  drop(grower, words) {
    const id = stationIn(words)
    grower.stations = grower.stations.filter((one) => one !== id)
  },

  below(grower, words) {
    grower.below = degreesIn(words)
  },

  quiet(grower, words) {
    if (words.join(' ') === 'off') delete grower.quiet
    else grower.quiet = hoursIn(words)
  },

  stop(grower, words) {
    if (words.length > 0) COMMANDS.drop(grower, words)
    else grower.stations = []
  },

  status() {},

  help: () => HELP,
}

/** Answers the growers' texts. See docs/commands.md. */
export function createDesk(growers, latest) {
  return ({ from, text }) => {
    const grower = growers.find(({ phone }) => national(phone) === national(from))
    if (!grower) return null
    const [command, ...words] = wordsOf(text)
    try {
      if (!Object.hasOwn(COMMANDS, command)) throw new Misunderstood('text HELP for the commands')
      return COMMANDS[command](grower, words, latest) ?? settingsOf(grower)
    } catch (error) {
      if (error instanceof Misunderstood) return `Sorry, ${error.message}`
      throw error
    }
  }
}
