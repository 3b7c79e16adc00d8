/** A job for a model that acts only on what it sees, and the tools that it works with. */

import type { Reply } from '../../../scripts/dsh/script.ts'
import { pathOf, type View } from './view.ts'

/** The first and last of a job's numbered parts that are to be done now. */
export type Range = readonly [from: number, to: number]

/** Gives the next work in a range, or nothing once it sees that the range is finished. */
export type Worker = (view: View, range: Range) => Reply | undefined

export interface Job {
  worker: Worker
  /** The person's message: a line for the whole, and one for each part. */
  orders: string[]
  /** What the tasks of a plan cover. */
  tasks: Range[]
  /** The files at the start, and those that the job must leave changed or new. */
  files: Record<string, string>
  changed: Record<string, string>
  /** Runs a command, and gives its output. */
  shell?: (command: string, files: Map<string, string>) => string
}

/** `parts` in runs of `size`. */
export const rangesOf = (parts: number, size: number): Range[] =>
  Array.from({ length: Math.ceil(parts / size) }, (_, at) => [at * size + 1, Math.min(parts, (at + 1) * size)])

/** Source code of about `size` characters, with declarations that begin with `name`. */
export const codeOf = (name: string, size: number): string =>
  Array.from({ length: Math.ceil(size / 400) }, (_, at) => [
    `export function ${name}Part${at}(order) {`,
    ...Array.from({ length: 8 }, (_, line) => `  order = applyRule(order, '${name}', ${at}, ${line})`),
    '}',
  ])
    .flat()
    .join('\n')

export const filesOf = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([path, content]) => [pathOf(path), content]))

/** Tools on files in memory, which reply as DSH's own do. */
export const toolsFor = ({ shell }: Job, files: Map<string, string>) => ({
  read({ file_path }) {
    const lines = files.get(pathOf(file_path))!.split('\n')
    const body = lines.map((line, at) => `${at + 1}: ${line}`).join('\n')
    return `<path>${file_path}</path>\n<type>file</type>\n<content>\n${body}\n\n(End of file - total ${lines.length} lines)\n</content>`
  },
  write({ file_path, content }) {
    files.set(pathOf(file_path), content)
    return `<path>${file_path}</path>\n<type>file</type>\n<content>\nUpdated file\n</content>`
  },
  edit({ file_path, old_string, new_string }) {
    const content = files.get(pathOf(file_path))!
    if (!content.includes(old_string)) throw new Error(`old_string was not found in ${file_path}`)
    files.set(pathOf(file_path), content.replace(old_string, new_string))
    return `The file ${file_path} has been updated successfully.`
  },
  bash: ({ command }) => shell!(command, files),
  todo_write: () => 'Updated todo list.',
})
