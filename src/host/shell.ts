/** Reads the calls and replies of the host's shells. The log keeps a command's fate only as the reply's last lines. */

import { argumentsOf, textOf } from './content.ts'
import type { Content, ToolCall } from './entry.ts'

export const SHELLS = ['bash', 'pwsh']

/** The trimmed command of a shell call. */
export function commandOf(call: ToolCall): string | undefined {
  const { command } = SHELLS.includes(call.name) ? argumentsOf(call) : {}
  return typeof command === 'string' ? command.trim() : undefined
}

/** Lines that the host puts after the one that tells the fate: for spilled output, and for a run that goes on. */
const AFTERWORD = /^(\(.*Full formatted result stored at: |The command keeps running in the background\.)/

/** A run that started in the background, or was moved there when it took too long. */
const IN_BACKGROUND = /^(started background job \S+|\[still running after .+\])$/

const FAILED = [
  /^\[(exit code: .+|Command finished with exit code (?!0\]).+)\]$/,
  /^\[(killed by signal: .+|timed out after .+|stopped: .*|sandbox: .+)\]$/,
  /^\[shell (exited|killed).*\]$/,
  /^The persistent \w+ shell was reset;/,
]

/** More than the markers and afterwords ever take. */
const TAIL_CHARS = 4000

/** How a shell call that the host did not refuse came out. A `running` one has the host's line with its job id. */
export type Fate = { readonly is: 'passed' | 'failed' } | { readonly is: 'running'; readonly line: string }

/** The fate that a reply reports, or `undefined` for a call that is not a shell's. */
export function fateOf(call: ToolCall, reply: Content): Fate | undefined {
  if (!SHELLS.includes(call.name)) return undefined
  const lines = textOf(reply).slice(-TAIL_CHARS).split(/\r?\n/)
  const line = lines.findLast((each) => each !== '' && !AFTERWORD.test(each))
  // An afterword alone has pushed the status out of the reply.
  if (line === undefined) return { is: lines.some((each) => each !== '') ? 'failed' : 'passed' }
  if (IN_BACKGROUND.test(line) || argumentsOf(call).run_in_background === true) return { is: 'running', line }
  return { is: FAILED.some((marker) => marker.test(line)) ? 'failed' : 'passed' }
}

/** Whether a call that has ended went wrong: the host says so, or a shell's reply does. */
export const hasFailed = (call: ToolCall, outcome: { failed: boolean; content: Content } | undefined): boolean =>
  outcome !== undefined && (outcome.failed || fateOf(call, outcome.content)?.is === 'failed')

/** The lines of a shell's reply that the command itself printed. */
export const printedIn = (reply: readonly string[]): string[] =>
  reply.filter((line) => line !== '[stderr]' && !AFTERWORD.test(line) && !FAILED.some((marker) => marker.test(line)))
