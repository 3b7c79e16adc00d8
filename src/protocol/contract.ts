/** The names and limits that users rely on. */

export const PLUGIN = 'dsh-tree-task-machine'
export const COMMAND = 'task-tree'
/** The id of the plugin's row in a profile. */
export const ROW = 'task-tree'
/** The path under which the web page asks its questions. */
export const CHANNEL = '/task-tree'

export const TOOLS = {
  create: 'tree_task_create',
  plan: 'tree_task_plan',
  start: 'tree_task_start',
  done: 'tree_task_done',
  drop: 'tree_task_drop',
  update: 'tree_task_update',
  note: 'tree_task_note',
  status: 'tree_task_status',
  recall: 'tree_task_recall',
} as const

const TOOL_NAMES: ReadonlySet<string> = new Set(Object.values(TOOLS))
export const isOwnTool = (name: string): boolean => TOOL_NAMES.has(name)

/** Sizes of text are in characters. Limits bind new input only; replay accepts whatever was once accepted. */
export const LIMITS = {
  title: 500,
  text: 20_000,
  check: 1_000,
  checkMinutes: 10,
  note: 1_000,
  notes: 50,
  allNotes: 6_000,
  children: 1_000,
  nodes: 20_000,
  query: 500,
  reply: 8_000,
  importBytes: 5_000_000,
} as const

/** Replay counts gate refusals by this opening, so it may never change. */
export const GATE_OPENING = 'Refused (checkpoint).'

/** Bad input or a refused move. Its message is written for whoever sent it. */
export class Refused extends Error {}
