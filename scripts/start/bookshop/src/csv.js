import { readFileSync } from 'node:fs'

const cellsOf = (line) => line.split(',')

/** The rows of a file, each with the names of its first line. */
export function readCsv(path) {
  const [names, ...rows] = readFileSync(path, 'utf8').trim().split('\n').map(cellsOf)
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])))
}
