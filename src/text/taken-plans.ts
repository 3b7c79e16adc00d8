/** What the model and the person read about plans of other sessions, and the model about a goal made `from` a plan. */

import { currentNode, hasTag, walk, type Tree, type TreeNode } from '../../machines/index.ts'
import { TOOLS } from '../protocol/contract.ts'
import { clip, count, lines, number, oneLine } from '../protocol/strings.ts'
import { outlineOf } from './outline.ts'
import { contentsOf, sizeOf, whatNext } from './plan-files.ts'

/** With a session's id after it, this names that session's unfinished plan. */
export const PLAN_PREFIX = 'plan:'

const MAX_LISTED = 8
const MAX_TITLE = 120
const MAX_REMARKS = 1000

interface Left {
  readonly sessionId: string
  readonly movedAt: number
  readonly goal: TreeNode
}

function ago(time: number, now: number): string {
  const minutes = Math.max(0, Math.round((now - time) / 60_000))
  if (minutes < 90) return `${count(minutes, 'minute')} ago`
  return `${minutes < 48 * 60 ? count(Math.round(minutes / 60), 'hour') : count(Math.round(minutes / 1440), 'day')} ago`
}

function rowOf({ sessionId, movedAt, goal }: Left, now: number): string {
  const leaves = [...walk(goal)].filter(({ children }) => children.length === 0)
  const closed = leaves.filter((leaf) => !hasTag(leaf, 'open')).length
  const next = currentNode({ earlier: [], goal, size: 0 })
  const place = next ? `next is "${clip(next.title, MAX_TITLE)}"` : 'the rest is waiting'
  const progress = `${number(closed)} of ${number(leaves.length)} closed, ${place}`
  return `- ${PLAN_PREFIX}${sessionId} "${clip(goal.title, MAX_TITLE)}", ${ago(movedAt, now)}: ${progress}`
}

/** For the model, while no goal is open. */
export const unfinishedList = (plans: readonly Left[], now: number): string =>
  plans.length === 0
    ? ''
    : lines(
        `Other sessions in this folder left plans unfinished. Only if the person wants one continued, give its name to ${TOOLS.create} as \`from\`:`,
        ...plans.slice(0, MAX_LISTED).map((plan) => rowOf(plan, now)),
        plans.length > MAX_LISTED && `And ${number(plans.length - MAX_LISTED)} older.`,
      )

/** Replay counts a `create` only if its reply begins `Created goal g<N>`. */
export const createdFrom = (tree: Tree, goal: TreeNode, remarks: readonly string[]): string =>
  lines(`Created goal ${sizeOf(goal)}.`, clip(lines(...remarks), MAX_REMARKS), outlineOf(tree, 'model'))

export const NO_SUCH_PLAN = `This folder has no such unfinished plan. ${TOOLS.status} lists those that it has.`
export const NO_READ_TOOL = 'This session has no read tool, so `from` cannot read a file. Give `title` and `tasks`.'
export const FROM_OR_TASKS =
  'Give either `from` alone, or `title` and `tasks`. A plan made `from` something can be changed afterwards.'
export const unreadByHost = (cause: string): string => `The plan was not read: ${clip(oneLine(cause), MAX_REMARKS)}`

export const CONTINUE = { usage: 'continue', about: "take over this folder's latest unfinished plan" }
export const NONE_UNFINISHED = 'No other session in this folder has left a plan unfinished.'

export const stillOpen = ({ id }: TreeNode): string =>
  `Goal ${id} is open in this session. /task-tree resume goes on with it; /task-tree drop ${id} makes room for another.`

export const continued = (goal: TreeNode, { movedAt }: Left, before: Tree, now: number): string =>
  lines(
    `Took over goal ${sizeOf(goal)}, last worked on ${ago(movedAt, now)}.`,
    ...contentsOf(goal),
    whatNext(goal, before),
  )
