/** What the plugin knows of the host's own tools: their names, arguments and replies. */

import { argumentsOf, textOf } from './content.ts'
import type { Content, FileUse, ToolCall } from './entry.ts'

/** Runs a Code Mode program, whose inner calls are logged and judged one by one. */
export const PROGRAM_TOOL = 'run_code'

/** Without white space and string escapes, a literal reads like its value. */
const bare = (text: string): string => text.replace(/\\[nrt]|[\\\s]/g, '')

/** Whether a program's source holds a text as a literal, rather than computing it. */
export function spellsOut(program: ToolCall, text: string): boolean {
  const { code } = argumentsOf(program)
  return typeof code === 'string' && bare(code).includes(bare(text))
}

/** Tools that hand the matter to the person or to a parent agent. */
export const HANDOVER_TOOLS: readonly string[] = [
  'ask_user_question',
  'exit_plan_mode',
  'im_reply',
  'im_send',
  'report',
  'send_message',
  'structured_output',
]

/** Tools that look after work which has been started already, such as a command that went to the background. */
export const JOB_TOOLS: readonly string[] = ['job_kill', 'job_list', 'job_output']

/** Whether the person approved a plan in DSH's plan mode. DSH 0.2 also logs a dismissed review as a success. */
export const isPlanApproval = (call: ToolCall, reply: Content): boolean =>
  call.name === 'exit_plan_mode' && textOf(reply).startsWith('Plan approved')

/** Tools whose call or reply is said once and must stay: a person's answer, a skill, a reviewed plan. */
export const LASTING_TOOLS: ReadonlySet<string> = new Set(['ask_user_question', 'skill', 'exit_plan_mode'])

/** A later host's tool that edits several files. One that fails part-way is not rolled back. */
const PATCH_TOOL = 'apply_patch'

/** The lines with which a later host's patch names its files. */
const PATCHED_FILE = /(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+$/gm

const NO_FILES: readonly FileUse[] = []

export function fileUsesOf(call: ToolCall): readonly FileUse[] {
  const use = (path: unknown, does: FileUse['does'], range?: unknown): readonly FileUse[] =>
    typeof path === 'string' ? [{ path, does, partial: Boolean(range) }] : NO_FILES
  switch (call.name) {
    case 'read':
    case 'write':
    case 'edit': {
      const { file_path: path, offset, limit } = argumentsOf(call)
      return use(path, call.name, offset ?? limit)
    }
    case 'str_replace_editor': {
      const { path, command, view_range: range } = argumentsOf(call)
      return use(path, command === 'view' ? 'read' : command === 'create' ? 'write' : 'edit', range)
    }
    case PATCH_TOOL: {
      const { input } = argumentsOf(call)
      const paths = typeof input === 'string' ? input.match(PATCHED_FILE) : null
      return paths?.flatMap((path) => use(path, 'edit')) ?? NO_FILES
    }
    default:
      return NO_FILES
  }
}

/** The paths that these uses change. */
export const changedPaths = (uses: readonly FileUse[]): string[] =>
  uses.filter(({ does }) => does !== 'read').map(({ path }) => path)

/** The arguments that say most about a call, in the order to try them. */
const TELLING_ARGUMENTS = ['file_path', 'pattern', 'path', 'command', 'query', 'url', 'id', 'parentId', 'description']

/** What a call is about: its path, command or query. Empty when it has none. */
export function subjectOf(call: ToolCall): string {
  const values = argumentsOf(call)
  return TELLING_ARGUMENTS.map((key) => values[key]).find((value) => typeof value === 'string') ?? ''
}
