/** Finds a text in a message however it is quoted there: as it is, as JSON, or in a Code Mode program. */

import { fromJson } from '../protocol/json.ts'
import { argumentsOf, callsIn } from './content.ts'
import type { Content, ToolCall } from './entry.ts'

/** Without white space, quotes and escapes, a literal reads like its value. */
const unquoted = (value: unknown): string => JSON.stringify(value).replace(/\\[nrt]|[\\\s"'`]/g, '')

export const mentions = (content: Content, text: string): boolean =>
  unquoted(content).includes(unquoted(text.toWellFormed()))

/** Whether a program's source holds a text as a literal, rather than computing it. */
export function spellsOut(program: ToolCall, text: string): boolean {
  const { code } = argumentsOf(program)
  return typeof code === 'string' && unquoted(code).includes(unquoted(text))
}

/** Whether a response spells out this whole value for an argument, in a call or in a program's source. */
export function setsArgument(content: Content, name: string, value: string): boolean {
  const pair = `${name}:${unquoted(value)}`
  return callsIn(content)
    .map(({ input }) => unquoted(fromJson(input)))
    .some((source) => source.includes(`${pair},`) || source.includes(`${pair}}`))
}
