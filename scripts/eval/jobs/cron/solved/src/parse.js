import { FIELDS, parseField } from './fields.js'

const MACROS = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@annually': '0 0 1 1 *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@yearly': '0 0 1 1 *',
}

export function parse(expression) {
  const words = (MACROS[expression.trim()] ?? expression).trim().split(/\s+/)
  if (words.length !== 5) throw new Error(`expected 5 fields, got ${words.length}`)
  const lastDay = words[2] === 'L'
  const fields = Object.keys(FIELDS).map((key, index) => [
    key,
    key === 'day' && lastDay ? [] : parseField(key, words[index]),
  ])
  return { ...Object.fromEntries(fields), lastDay, eitherDay: words[2] !== '*' && words[4] !== '*' }
}

function joinedLines(text) {
  const lines = []
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const last = lines.at(-1)
    if (last?.line.endsWith('\\')) last.line = `${last.line.slice(0, -1).trimEnd()} ${line.trimStart()}`
    else if (!/^\s*(#|$)/.test(line)) lines.push({ line, index })
  }
  return lines
}

export function parseCrontab(text) {
  const env = {}
  return joinedLines(text).flatMap(({ line, index }) => {
    const [, name, value] = /^(\w+)\s*=\s*(.*)$/.exec(line) ?? []
    if (name) {
      env[name] = value.replace(/^(["'])(.*)\1$/, '$2')
      return []
    }
    const [, when = '', command] = /^(@\w+|(?:\S+\s+){4}\S+)\s+(.+)$/.exec(line.trim()) ?? []
    try {
      parse(when)
    } catch (error) {
      throw new Error(`line ${index + 1}: ${error.message}`)
    }
    return [{ expression: when.replace(/\s+/g, ' '), command, env: { ...env } }]
  })
}
