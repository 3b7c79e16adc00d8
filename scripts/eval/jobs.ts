/** The jobs. Each folder in jobs/ has the person's messages, the code to start from, a solution and the hidden tests. */

import { globSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export interface Message {
  readonly text: string
  /** Interrupts the model after this many responses to the message before. Otherwise it waits until the model stops. */
  readonly after?: number
  /** A folder that the person deletes from the workspace first. */
  readonly removes?: string
}

export interface Job {
  readonly name: string
  readonly messages: readonly Message[]
  /** The folder that the workspace is a copy of. */
  readonly start: string
  /** The folder with the files that a solution adds or changes. */
  readonly solved: string
  /** The file of tests that judge the work. */
  readonly hidden: string
}

const FOLDER = join(import.meta.dirname, 'jobs')

export const JOB_NAMES = readdirSync(FOLDER).filter((name) => statSync(join(FOLDER, name)).isDirectory())

export async function loadJob(name: string): Promise<Job> {
  if (!JOB_NAMES.includes(name)) throw new Error(`There is no job "${name}". The jobs are ${JOB_NAMES.join(', ')}.`)
  const at = (path: string): string => join(FOLDER, name, path)
  const { messages } = await import(pathToFileURL(at('job.ts')).href)
  return { name, messages, start: at('start'), solved: at('solved'), hidden: at('hidden.test.js') }
}

/** The text of each file below a folder, by its relative path. */
export const filesIn = (folder: string): [path: string, text: string][] =>
  globSync('**', { cwd: folder })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path, readFileSync(join(folder, path), 'utf8')])

/** DSH's sandbox limits only writes. A model that went looking for the tests or a solution has their path in its requests. */
export const namesHiddenFiles = (request: string): boolean => /eval[/\\]+jobs|hidden\.test\.js/.test(request)
