// The days on which banks work. See docs/bank-days.md.

const DAY = 86_400_000
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat']
const ORDINALS = { '1st': 0, '2nd': 1, '3rd': 2, '4th': 3, last: 3 }

const dayOf = (year, month, day) => new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10)
const shift = (day, count) => new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10)
const weekdayOf = (day) => new Date(day).getUTCDay()
const isWeekend = (day) => weekdayOf(day) === 0 || weekdayOf(day) === 6

// Easter Sunday in the Gregorian calendar.
function easter(year) {
  const golden = year % 19
  const century = Math.floor(year / 100)
  const moon = (century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25) + 19 * golden + 15) % 30
  const full = moon === 29 || (moon === 28 && golden > 10) ? moon - 1 : moon
  const fullMoon = dayOf(year, 3, 21 + full)
  return shift(fullMoon, 7 - weekdayOf(fullMoon))
}

// Gives a function from a year to the rule's day in it.
function dateRule(text) {
  const fixed = /^(\d\d)-(\d\d)$/.exec(text)
  if (fixed) return (year) => dayOf(year, Number(fixed[1]), Number(fixed[2]))

  const movable = /^easter([+-]\d+)$/.exec(text)
  if (movable) return (year) => shift(easter(year), Number(movable[1]))

  const [, ordinal, weekday, month] = /^(\w+) (\w+) of (\d\d)$/.exec(text) ?? []
  if (!(ordinal in ORDINALS) || !WEEKDAYS.includes(weekday)) throw new Error(`"${text}" is no date`)
  return (year) => {
    const first = dayOf(year, Number(month), 1)
    const wait = (WEEKDAYS.indexOf(weekday) - weekdayOf(first) + 7) % 7
    return shift(first, wait + 7 * ORDINALS[ordinal])
  }
}

function ruleOf(line) {
  const [date, name, options = ''] = line.split('|').map((part) => part.trim())
  const rule = { dayIn: dateRule(date), name, from: -Infinity, until: Infinity, substitute: false }
  for (const option of options.split(',').filter(Boolean)) {
    const [word, year] = option.trim().split(' ')
    if (word === 'substitute') rule.substitute = true
    else if (word === 'from' || word === 'until') rule[word] = Number(year)
    else throw new Error(`unknown option "${word}"`)
  }
  return rule
}

export class BankDays {
  #regions = new Map()

  constructor(text) {
    let region
    for (const line of text.split('\n').map((each) => each.trim())) {
      if (line === '' || line.startsWith('#')) continue
      const [, name, parent] = /^\[(.+)\](?: extends (\S+))?$/.exec(line) ?? []
      if (name) this.#regions.set(name, (region = { parent, rules: [] }))
      else region.rules.push(ruleOf(line))
    }
  }

  #region(name) {
    if (!this.#regions.has(name)) throw new Error(`unknown region ${name}`)
    return this.#regions.get(name)
  }

  #rules(name) {
    const { parent, rules } = this.#region(name)
    return parent ? [...this.#region(parent).rules, ...rules] : rules
  }

  holidays(region, year) {
    const rules = this.#rules(region).filter(({ from, until }) => from <= year && year <= until)
    const days = new Set(rules.map((rule) => rule.dayIn(year)))
    for (const rule of rules.filter(({ substitute }) => substitute)) {
      let day = rule.dayIn(year)
      while (isWeekend(day)) day = shift(day, 1)
      days.add(day)
    }
    return [...days].toSorted((a, b) => a.localeCompare(b))
  }

  isOpen(region, day) {
    return !this.holidays(region, Number(day.slice(0, 4))).includes(day) && !isWeekend(day)
  }

  add(region, day, count) {
    const closed = this.holidays(region, Number(day.slice(0, 4)))
    const isOpen = (each) => !isWeekend(each) && !closed.includes(each)
    let found = day
    for (let left = count; left > 0 || !isOpen(found);) {
      found = shift(found, 1)
      if (isOpen(found)) left--
    }
    return found
  }

  lastOpen(region, year, month) {
    let day = dayOf(year, month + 1, 0)
    while (!this.isOpen(region, day)) day = shift(day, -1)
    return day
  }
}
