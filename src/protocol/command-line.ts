/** Reads a `/task-tree` line, for the live command and for replay alike. */

import { tidyId } from './loose.ts'

export interface CommandLine {
  /** In lower case; `status` when the line is empty. */
  readonly verb: string
  /** All that follows the verb, trimmed. */
  readonly rest: string
  /** The first word of `rest`, read as an id. */
  readonly id: string
  /** What follows that word. */
  readonly text: string
}

function splitWord(input: string): [word: string, rest: string] {
  const trimmed = input.trim()
  const end = trimmed.search(/\s|$/)
  return [trimmed.slice(0, end), trimmed.slice(end).trimStart()]
}

export function readCommandLine(input: string): CommandLine {
  const [verb, rest] = splitWord(input)
  const [id, text] = splitWord(rest)
  return { verb: verb.toLowerCase() || 'status', rest, id: tidyId(id), text }
}
