/** What the plugin knows of the host's own tools: their names, arguments and replies. */

import { isOwnTool, TOOLS } from '../protocol/contract.ts'
import { argumentsOf, refusalIn, textOf } from './content.ts'
import type { Content, ToolCall } from './entry.ts'
import { commandOf, SHELLS } from './shell.ts'

/** Runs a Code Mode program, whose inner calls are logged and judged one by one. */
export const PROGRAM_TOOL = 'run_code'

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

export const TODO_TOOL = 'todo_write'

/** The items of a todo list, as a call wrote it. */
export function todosOf(call: ToolCall): { readonly content: string; readonly status: string }[] {
  const { todos } = argumentsOf(call)
  const items: unknown[] = Array.isArray(todos) ? todos : []
  return items.map((input) => {
    const { content, status } = argumentsOf({ input })
    return { content: String(content), status: String(status) }
  })
}

/** Whether a call does work itself. The plugin's tools do not, and a program does through the calls in it. */
export const isWork = ({ name }: ToolCall): boolean => name !== PROGRAM_TOOL && !isOwnTool(name)

/** Whether a call's result is a subagent's report, which no call could fetch again. */
export const isReport = ({ name }: ToolCall): boolean => name.startsWith('subagent')

/** The id of the agent to which a call sends a message. */
export function addresseeOf(call: ToolCall): string | undefined {
  const values = call.name === 'send_message' ? argumentsOf(call) : {}
  return [values.agent_id, values.subagent_id].find((id) => typeof id === 'string')
}

/** What can change files without naming them. */
export type Changer = 'commands' | 'subagents' | 'programs' | 'other tools'

const CHANGERS = new Map<string, Changer>([
  ...[...SHELLS, 'terminal_open', 'terminal_send'].map((name) => [name, 'commands'] as const),
  ...['send_message', 'spawn_teammate', 'workflow', 'ralph'].map((name) => [name, 'subagents'] as const),
])

/** On DSH 0.2 a program can use Node's own modules, also one that an earlier program imported. */
const USES_NODE = /\bimport\(|\bfs\.\w+\(/

export function changerOf(call: ToolCall): Changer | undefined {
  const { name } = call
  if (name === PROGRAM_TOOL) return USES_NODE.test(String(argumentsOf(call).code)) ? 'programs' : undefined
  return CHANGERS.get(name) ?? (isReport(call) ? 'subagents' : name.startsWith('mcp__') ? 'other tools' : undefined)
}

/** Whether an edit changes every place that has its old text, and not just one. */
export const replacesAll = (call: ToolCall): boolean => argumentsOf(call).replace_all === true

export const isSearch = ({ name }: ToolCall): boolean => name === 'grep' || name === 'glob'

/** How the host words the error of a call that the person turned down at an approval prompt. */
export const REJECTED = 'the user rejected'

export const isRejection = (reply: Content): boolean => refusalIn(reply).startsWith(REJECTED)

/** Nobody sends a longer call twice, letter for letter. */
const MAX_FETCH = 2000

/** What a call asks for, as a text that is the same when it is asked for again: a command, a ref, or else all its arguments. */
export function fetchedBy(call: ToolCall): string | undefined {
  const { name, input } = call
  if (name === TOOLS.recall && !argumentsOf(call).ref) return undefined
  if (name !== TOOLS.recall && (!isWork(call) || name === TODO_TOOL || LASTING_TOOLS.has(name))) return undefined
  const asked = commandOf(call) ?? (typeof input === 'string' ? input : JSON.stringify(input ?? null))
  return asked.length <= MAX_FETCH ? `${name} ${asked}` : undefined
}

/** The arguments that say most about a call, in the order to try them. */
const TELLING_ARGUMENTS = ['file_path', 'pattern', 'path', 'command', 'query', 'url', 'id', 'parentId', 'description']

/** What a call is about: its path, command or query. Empty when it has none. */
export function subjectOf(call: ToolCall): string {
  const values = argumentsOf(call)
  return TELLING_ARGUMENTS.map((key) => values[key]).find((value) => typeof value === 'string') ?? ''
}
