/** What the person reads about export and import, and the results that an import gives to nodes that had none. */

import {
  countDrafts,
  nextGoalId,
  openGoalOf,
  walk,
  type Draft,
  type Tree,
  type TreeNode,
} from '../../machines/index.ts'
import { LIMITS } from '../protocol/contract.ts'
import { clip, count, lines, list, number, oneLine } from '../protocol/strings.ts'
import { echo } from './refusals.ts'

const MAX_PATH = 400
const MAX_TITLE = 80
const MAX_LISTED = 8

const shown = (path: string): string => clip(oneLine(path), MAX_PATH)
const named = (id: string, title: string): string => `${id} "${clip(title, MAX_TITLE)}"`
const idsOf = (goals: readonly TreeNode[]): string =>
  list(
    goals.map(({ id }) => id),
    MAX_LISTED,
  )

export const USAGES = {
  export: { usage: 'export [goal id] [file]', about: 'write a goal with its results as a Markdown checklist' },
  import: { usage: 'import [file]', about: 'start a goal from a Markdown plan, or from a plan of dsh-tree-task-flow' },
}

export const NOTHING_TO_EXPORT = 'There is no plan to export.'

export const noSuchGoal = (id: string, goals: readonly TreeNode[]): string =>
  `${echo(id)} is not a goal of this session. Its goals: ${idsOf(goals)}.`

export const taken = (path: string): string =>
  `${shown(path)} exists, and was left as it is. Name another file, or remove that one first.`

export function exported(goal: TreeNode, path: string, bytes: number, goals: readonly TreeNode[]): string {
  const others = goals.filter((other) => other !== goal)
  return lines(
    `Exported ${named(goal.id, goal.title)}, ${count([...walk(goal)].length, 'node')}, to`,
    shown(path),
    others.length > 0 &&
      `A file holds one goal. Not in this one: ${idsOf(others)}. /task-tree export ${others[0]?.id} writes that goal.`,
    bytes > LIMITS.importBytes &&
      `The file is whole, but its ${number(bytes)} bytes are more than the ${number(LIMITS.importBytes)} that import reads. To import it, first cut finished tasks from a copy.`,
  )
}

/** One line. `before` is the tree that the import is about to change. */
export function imported(goal: Draft, path: string, before: Tree, remarks: readonly string[]): string {
  const tasks = goal.children ?? []
  const nodes = [...tasks, ...tasks.flatMap(({ children = [] }) => children)]
  const finished = nodes.filter(({ closed }) => closed?.as === 'done').length
  const size = `${count(tasks.length, 'task')} and ${count(countDrafts(tasks) - tasks.length, 'step')}`
  const replaced = openGoalOf(before)
  return [
    `goal ${named(nextGoalId(before), goal.title)}, with ${size} (${number(finished)} of these done), from ${shown(path)}.`,
    replaced && `The open goal ${named(replaced.id, replaced.title)} was dropped.`,
    ...remarks,
    goal.closed ? 'The goal is already closed.' : 'Write a message, or use /task-tree resume, to start on it.',
  ]
    .filter(Boolean)
    .join(' ')
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EEXIST: 'a part of the path is not a folder',
  ENOTDIR: 'a part of the path is not a folder',
  ENOENT: 'a part of the path does not exist',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its links go in a circle',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  ERR_INVALID_ARG_VALUE: 'that is not a valid path',
}

export const cannot = (verb: 'read' | 'write', path: string, code: string): string =>
  `Cannot ${verb} ${shown(path)}: ${CAUSES[code] ?? code}.`

export const notFound = (paths: readonly string[]): string => `There is no file ${paths.map(shown).join(' or ')}.`

export const noFlowPlan = (paths: readonly string[]): string =>
  `dsh-tree-task-flow left no plan for this session. ${notFound(paths)} Name one: /task-tree import <file>`

export const notAFile = (path: string, isFolder: boolean): string =>
  `${shown(path)} is ${isFolder ? 'a folder' : 'a pipe, socket or device'}. Name a plan file.`

export const tooLarge = (path: string, bytes: number): string =>
  `${shown(path)} has ${number(bytes)} bytes; the limit for an import is ${number(LIMITS.importBytes)} (1 MB).`

export const notUtf8 = (path: string, found: 'zero bytes' | 'invalid bytes'): string =>
  `${shown(path)} is not UTF-8 text: it holds ${found}. If it is a plan in another encoding, such as UTF-16 or GBK, save it as UTF-8.`

export const inFile = (path: string, cause: string): string => `Cannot import ${shown(path)}. ${cause}`

/** `line` counts from zero, and people from one. */
export const atLine = (line: number, cause: string): string => `Line ${line + 1}: ${cause}`

const fieldName = (path: readonly PropertyKey[]): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1)

export const atField = (path: readonly PropertyKey[], cause: string): string => `At ${fieldName(path)}: ${cause}`

const FLOW_SHAPE = 'A plan of dsh-tree-task-flow is {"version": 1, "goal": {…}}.'

export const badField = (path: readonly PropertyKey[], problem: string): string =>
  `${path.length > 0 ? atField(path, problem) : problem}. ${FLOW_SHAPE}`

export function badJson(line: number | undefined): string {
  const cause = `This is not valid JSON. ${FLOW_SHAPE}`
  return line === undefined ? cause : atLine(line, cause)
}

export const FILE_FAULTS = {
  noTasks: 'It has no tasks. Write a heading such as "# Add search", then one "- [ ] task" a line.',
  noTitle: 'This has no title. Write one on that line.',
  secondTitle: 'This is a second title, and a file holds one goal. Make it a task with "##", or split the file.',
  beforeTitle: 'This list comes before the title. Move the "#" heading to the top.',
  unclosed: 'This code fence or comment is never closed, and would hide the rest of the plan. Close it.',
  unclearBox: 'The mark in this box is unclear. Use [ ] for open, [x] for done or [-] for dropped.',
  openUnderDone: 'This item is open, but stands under a ticked one. Tick it, mark it [-], or untick its parent.',
  secondField: 'This is the second check or result of its item. Join the two, or remove one.',
  newerFormat: 'This file is in a format that this release does not know. Update dsh-tree-task-machine.',
  misplaced: 'A goal has tasks and a task has steps; nothing else has children. Move these nodes.',
  severalGoals: `It has several goals, and an import starts one. Save the one that you want in a file of its own. ${FLOW_SHAPE}`,
}

export const SHORTEN_TITLE = 'Keep a short title on that line, and move the rest to an indented paragraph below it.'

export const keptAsDetail = (starts: readonly number[]): string =>
  `Kept as detail, not as nodes: ${starts.length === 1 ? 'line' : 'lines'} ${list(
    starts.map((line) => String(line + 1)),
    MAX_LISTED,
  )}.`

export const leftOpen = (nodes: number): string => `${count(nodes, 'open node')} under a closed parent arrived dropped.`

export const TICKED = 'Ticked in the imported plan.'

export const FLOW = {
  orphan: 'Still open when its parent closed.',
  noResult: 'Done in the imported plan, with no result.',
}
