/** Reads a plan file of any kind. */

import { basename, parse } from 'node:path'
import { Refused } from '../protocol/contract.ts'
import { FILE_FAULTS, inFile } from '../text/plan-files.ts'
import { readJson } from './read-json.ts'
import { readMarkdown } from './read-markdown.ts'
import { fit, type Reading } from './reading.ts'

/** The plan in a file's text, whose offsets start after any BOM. Throws `Refused` with the place and the fix. */
export function readPlan(text: string, path: string, tag?: string): Reading {
  const { dir, name, ext } = parse(path)
  const source = text.replace(/^\ufeff/, '')
  // Several tools call every plan `tasks.md`, and name its folder after the job.
  const title = (name === 'tasks' && basename(dir)) || name
  try {
    const isJson = ext.toLowerCase() === '.json' || /^\s*\{\s*"/.test(source)
    const { goal, ...more } = isJson ? readJson(source, tag) : readMarkdown(source, title)
    if (goal.children.length === 0) throw new Refused(FILE_FAULTS.noTasks)
    return { ...more, goal: fit(goal) }
  } catch (error) {
    throw error instanceof Refused ? new Refused(inFile(path, error.message)) : error
  }
}
