// The box under a bread recipe: baker's percentages, and when to start so that the loaf is ready on time.

const FLOURS = /\b(flour|semolina|wholemeal|meal)\b/

// How much of each thing is water, by weight. The first match counts.
const WATER = [
  [/\bmilk powder\b/, 0],
  [/\bwater\b/, 1],
  [/\b(beer|ale|whey)\b/, 0.93],
  [/\bbuttermilk\b/, 0.9],
  [/\bmilk\b/, 0.87],
  [/\byoghurt\b/, 0.85],
  [/\beggs?\b/, 0.75],
  [/\b(honey|treacle|syrup)\b/, 0.2],
  [/\bbutter\b/, 0.16],
]

const GRAMS = { g: 1, kg: 1000, ml: 1, l: 1000, oz: 28.35, lb: 453.6 }
const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday']
const DAY = 24 * 60

const oneDecimal = (number) => Math.round(number * 10) / 10

/** Reads "500 g rye flour". A line with no weight, such as "oil for the tin", gives null. */
function weighed(line) {
  const match = /^(\d+(?:\.\d+)?) ?(kg|g|ml|l|oz|lb) (.+)$/.exec(line.trim())
  return match && { grams: match[1] * GRAMS[match[2]], name: match[3] }
}

/** The grams of flour and of water that an ingredient brings to the dough. What follows a comma is only a remark. */
function shareOf({ grams, name }) {
  const what = name.toLowerCase().split(',')[0]
  if (FLOURS.test(what)) return { flour: grams, water: 0 }
  const [, part = 0] = WATER.find(([pattern]) => pattern.test(what)) ?? []
  return { flour: 0, water: grams * part }
}

/** Each weight as a percentage of all the flour, and the water in all of them as `hydration`. */
export function bakersFormula(lines) {
  const ingredients = lines.map(weighed).filter(Boolean)
  const shares = ingredients.map(shareOf)
  const flour = shares.reduce((sum, share) => sum + share.flour, 0)
  const water = shares.reduce((sum, share) => sum + share.water, 0)
  if (flour === 0) throw new Error('The recipe has no flour')
  return {
    rows: ingredients.map(({ grams, name }) => ({ name, grams, percent: oneDecimal((100 * grams) / flour) })),
    hydration: oneDecimal((100 * water) / flour),
    weight: Math.round(ingredients.reduce((sum, { grams }) => sum + grams, 0)),
  }
}

/** Reads "45 min", "2 h" and "1 h 30 min". */
function minutesOf(text) {
  const match = /^(?:(\d+(?:\.\d+)?) ?h)? ?(?:(\d+) ?min)?$/.exec(text.trim())
  if (!match || (!match[1] && !match[2])) throw new Error(`"${text}" is not a length of time`)
  return Math.round((match[1] ?? 0) * 60) + Number(match[2] ?? 0)
}

/** Recipes are timed at 24 °C. Dough takes twice as long for each 8 degrees less, but the fridge is always the same. */
function lengthOf(step, room) {
  const minutes = minutesOf(step.takes)
  if (step.kind !== 'rise') return minutes
  return Math.round((minutes * 2 ** ((24 - room) / 8)) / 5) * 5
}

function minuteOfWeek(text) {
  const match = /^(\w+) (\d\d):(\d\d)$/.exec(text)
  if (!match || !DAYS.includes(match[1])) throw new Error(`"${text}" is not like "Sunday 09:00"`)
  return DAYS.indexOf(match[1]) * DAY + match[2] * 60 + Number(match[3])
}

function clockOf(minute) {
  const week = 7 * DAY
  const within = ((minute % week) + week) % week
  const two = (number) => String(Math.floor(number)).padStart(2, '0')
  return `${DAYS[Math.floor(within / DAY)]} ${two((within % DAY) / 60)}:${two(within % 60)}`
}

function isNight(minute) {
  const hour = (((minute % DAY) + DAY) % DAY) / 60
  return hour >= 23 || hour < 6
}

/**
 * When each step starts, for bread that is ready at a time like "Sunday 09:00".
 * A step is `{ name, takes, kind }`, and its kind is `work`, `rise`, `fridge` or `oven`.
 * A step is marked `night` if somebody would have to get up for it.
 */
export function bakeTimetable(steps, ready, room = 24) {
  if (room < 10 || room > 35) throw new Error(`Dough does not rise well at ${room} °C`)
  let minute = minuteOfWeek(ready)
  const rows = []
  for (const step of steps.toReversed()) {
    const minutes = lengthOf(step, room)
    minute -= minutes
    rows.unshift({ name: step.name, starts: clockOf(minute), minutes, night: isNight(minute) })
  }
  return rows
}

/** The formula as a Markdown list, to paste under a recipe. */
export function formulaList(lines) {
  const { rows, hydration, weight } = bakersFormula(lines)
  const items = rows.map(({ name, percent }) => `- ${percent}% ${name}`)
  return [...items, '', `That makes ${weight} g of dough, at **${hydration}%** hydration.`].join('\n')
}
