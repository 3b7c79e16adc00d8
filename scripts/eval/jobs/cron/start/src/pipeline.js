// Jobs that are made of steps. See docs/pipelines.md.

const NAME = /^[a-z][a-z0-9-]*$/

function nameOf(text) {
  if (!NAME.test(text)) throw new Error(`"${text}" is no name for a step`)
  return text
}

const SETTERS = {
  run(step, value) {
    step.run = value
  },
  needs(step, value) {
    step.needs = value.split(',').map((name) => nameOf(name.trim()))
  },
  minutes(step, value) {
    if (!/^\d+$/.test(value)) throw new Error(`"${value}" is no number of minutes`)
    step.minutes = Number(value)
  },
  optional(step) {
    step.optional = true
  },
  always(step) {
    step.always = true
  },
}

function readLine(steps, line) {
  const [, word, value] = /^(\S+)\s*(.*)$/.exec(line)
  if (word === 'step') {
    if (steps.some(({ name }) => name === value)) throw new Error(`there already is a step ${value}`)
    steps.push({ name: nameOf(value), run: null, needs: [], minutes: 1, optional: false, always: false })
    return
  }
  if (steps.length === 0) throw new Error(`"${word}" comes before the first step`)
  if (!Object.hasOwn(SETTERS, word)) throw new Error(`unknown word "${word}"`)
  SETTERS[word](steps.at(-1), value)
}

export function parsePipeline(text) {
  const steps = []
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*(#|$)/.test(line)) continue
    try {
      readLine(steps, line.trim())
    } catch (error) {
      throw new Error(`line ${index + 1}: ${error.message}`)
    }
  }
  const idle = steps.find(({ run }) => !run)
  if (idle) throw new Error(`${idle.name} has nothing to run`)
  return steps
}

const byName = (steps) => new Map(steps.map((step) => [step.name, step]))

export function orderOf(steps) {
  const known = byName(steps)
  const seen = new Set()
  const order = []
  function visit(step) {
    if (seen.has(step.name)) return
    seen.add(step.name)
    for (const need of step.needs) {
      if (!known.has(need)) throw new Error(`${step.name} needs ${need}, which is no step`)
      visit(known.get(need))
    }
    order.push(step.name)
  }
  for (const step of steps) visit(step)
  return order
}

export async function runPipeline(steps, execute, log = () => {}) {
  const known = byName(steps)
  const outcomes = {}
  const holdsBack = (name) => outcomes[name] === 'failed' && !known.get(name).optional
  for (const name of orderOf(steps)) {
    const step = known.get(name)
    const obstacle = step.needs.find(holdsBack)
    if (obstacle && !step.always) {
      outcomes[name] = 'skipped'
      log(`${name} skipped: needs ${obstacle}`)
      continue
    }
    try {
      const said = await execute(step)
      outcomes[name] = 'ok'
      log(said ? `${name} ok: ${said}` : `${name} ok`)
    } catch (error) {
      outcomes[name] = 'failed'
      log(`${name} failed: ${error.message}`)
    }
  }
  return outcomes
}

export function longestPath(steps) {
  const known = byName(steps)
  const paths = new Map()
  const longer = (a, b) => (b.minutes > a.minutes ? b : a)
  const none = { minutes: 0, names: [] }
  for (const name of orderOf(steps)) {
    const { needs, minutes } = known.get(name)
    const before = needs.map((need) => paths.get(need)).reduce(longer, none)
    paths.set(name, { minutes: before.minutes + minutes, names: [...before.names, name] })
  }
  return [...paths.values()].reduce(longer, none)
}
