/** What the person reads about import, sync and export, and the results that an import gives to nodes that had none. */

import { hasTag, openGoalOf, walk, type Tree, type TreeNode } from '../../machines/index.ts'
import { LIMITS } from '../protocol/contract.ts'
import { clip, count, lines, list, number, oneLine } from '../protocol/strings.ts'
import { echo } from './refusals.ts'

const MAX_PATH = 400
const MAX_TITLE = 80
const MAX_NAME = 50
const MAX_CHECK = 200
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
  import: { usage: 'import <file>', about: "start a goal from a Markdown plan or task-master's JSON" },
  sync: { usage: 'sync', about: 'write progress into the imported file, changing only its marks' },
}

export const NOTHING_TO_EXPORT = 'There is no plan to export.'

export const noSuchGoal = (id: string, goals: readonly TreeNode[]): string =>
  `${echo(id)} is not a goal of this session. Its goals: ${idsOf(goals)}.`

export const taken = (path: string): string =>
  `${shown(path)} exists and is not an unchanged export, so it was left as it is. Name another file, or remove that one first.`

export function exported(
  goal: TreeNode,
  path: string,
  bytes: number,
  goals: readonly TreeNode[],
  replaced = false,
): string {
  const others = goals.filter((other) => other !== goal)
  return lines(
    `Exported ${named(goal.id, goal.title)}, ${count([...walk(goal)].length, 'node')}, to`,
    shown(path),
    replaced && 'It took the place of the earlier export there.',
    others.length > 0 &&
      `A file holds one goal. Not in this one: ${idsOf(others)}. /task-tree export ${others[0]?.id} writes that goal.`,
    bytes > LIMITS.importBytes &&
      `The file is whole, but its ${number(bytes)} bytes are more than the ${number(LIMITS.importBytes)} that import reads. To import it, first cut finished tasks from a copy.`,
  )
}

const quoted = (title: string): string => `"${clip(title, MAX_NAME)}"`

const listed = (label: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`${label}: ${list(items, MAX_LISTED)}.`] : []

/** What a goal holds as it arrives: its work, what is closed already, and the checks that are still to run. */
export function contentsOf(goal: TreeNode): string[] {
  const nodes = [...walk(goal)]
  const titles = (some: readonly TreeNode[]): string[] => some.map(({ title }) => quoted(title))
  const counted = (label: string, tag: 'finished' | 'dropped'): string[] => {
    const closed = nodes.slice(1).filter((node) => hasTag(node, tag))
    const tops = goal.children.flatMap((task) => (hasTag(task, tag) ? task : task.children))
    return listed(`${label} (${number(closed.length)})`, titles(tops.filter((node) => hasTag(node, tag))))
  }
  const checks = new Set(nodes.flatMap((node) => (hasTag(node, 'open') && node.check) || []))
  return [
    ...listed('To do', titles(goal.children.filter((task) => hasTag(task, 'ready')))),
    ...listed('Waiting', titles(nodes.filter(({ waitsFor }) => waitsFor))),
    ...counted('Finished', 'finished'),
    ...counted('Dropped', 'dropped'),
    ...listed(
      'Checks that will run',
      [...checks].map((check) => `\`${clip(oneLine(check), MAX_CHECK)}\``),
    ),
  ]
}

/** For example: g1 "Add search", with 2 tasks and 3 steps. */
export function sizeOf({ id, title, children }: TreeNode): string {
  const steps = children.reduce((sum, task) => sum + task.children.length, 0)
  return `${named(id, title)}, with ${count(children.length, 'task')} and ${count(steps, 'step')}`
}

/** The last lines of the person's reply. `before` is the tree that the goal has come into. */
export function whatNext(goal: TreeNode, before: Tree): string {
  const replaced = openGoalOf(before)
  return lines(
    replaced && `The open goal ${named(replaced.id, replaced.title)} was dropped.`,
    hasTag(goal, 'open') ? 'Write a message, or use /task-tree resume, to start on it.' : 'Nothing is left to do.',
  )
}

export const imported = (goal: TreeNode, path: string, before: Tree, remarks: readonly string[]): string =>
  lines(`Imported goal ${sizeOf(goal)}, from ${shown(path)}.`, ...contentsOf(goal), ...remarks, whatNext(goal, before))

export const NEWER_HOST =
  'This DSH has a newer session format than the plugin knows, so no plan can be put in its log. Update dsh-tree-task-machine.'
export const NO_SOURCE =
  'This session has no record of an imported file. /task-tree import <file> starts from one, and /task-tree export writes one.'
export const NO_MARKS = 'The imported file has no boxes to tick. /task-tree export writes the plan as a checklist.'

export const changedItem = (path: string, place?: Place): string =>
  `The items of ${shown(path)} are no longer those that were imported, so it was left as it is. ${place === undefined ? 'At its end' : placeName(place)}: an item was added, removed or reworded. Undo that, or import the file again.`

/** The number of marks that a sync changed, and the places of those that it left. */
export interface Synced {
  readonly marked: number
  readonly ahead: readonly Place[]
  readonly unspelt: readonly Place[]
}

export const synced = (path: string, { marked, ahead, unspelt }: Synced): string =>
  lines(
    marked > 0 ? `Changed ${count(marked, 'mark')} in ${shown(path)}.` : `No mark needed changing in ${shown(path)}.`,
    ...listed('Closed in the file but not so here, and left as they are', places(ahead)),
    ...listed('Dropped here, for which this kind of file has no mark', places(unspelt)),
  )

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

/** The cause comes first, since the web UI shows only the start of a reply until it is opened. */
export const inFile = (path: string, cause: string): string => lines(cause, `File: ${shown(path)}`)

export const cannot = (verb: 'read' | 'write', path: string, code: string): string =>
  inFile(path, `Cannot ${verb} the file: ${CAUSES[code] ?? code}.`)

export const notFound = (paths: readonly string[]): string => `There is no file ${paths.map(shown).join(' or ')}.`

export const NAME_A_FILE =
  'Name a plan file: /task-tree import <file>. It may be Markdown, such as plan.md or specs/001-search/tasks.md, or .taskmaster/tasks/tasks.json.'

export const notAFile = (path: string, isFolder: boolean): string =>
  inFile(path, `This is ${isFolder ? 'a folder' : 'a pipe, socket or device'}. Name a plan file.`)

export const tooLarge = (path: string, bytes: number): string =>
  inFile(
    path,
    `The file has ${number(bytes)} bytes; the limit for an import is ${number(LIMITS.importBytes)} (${LIMITS.importBytes / 1e6} MB).`,
  )

export const notUtf8 = (path: string, found: 'zero bytes' | 'invalid bytes'): string =>
  inFile(
    path,
    `The file is not UTF-8 text: it holds ${found}. If it is a plan in another encoding, such as UTF-16 or GBK, save it as UTF-8.`,
  )

/** A line of a Markdown file, counted from zero, or the name of a field of a JSON file. */
export type Place = number | string

export const placeName = (place: Place): string => (typeof place === 'number' ? `Line ${place + 1}` : `At ${place}`)

const places = (some: readonly Place[]): string[] => some.map((at) => (typeof at === 'number' ? `line ${at + 1}` : at))

export function fieldName(path: readonly PropertyKey[]): string {
  const keys = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${clip(oneLine(String(key)), MAX_NAME)}`))
  return keys.join('').replace(/^\.+/, '')
}

export function badJson(json: string, error: unknown): string {
  const position = /at position (\d+)/.exec(String(error))?.[1]
  return `${position ? `Line ${json.slice(0, Number(position)).split('\n').length}: ` : ''}This is not valid JSON.`
}

export const FILE_FAULTS = {
  noTasks: 'It has no tasks. In Markdown, write a heading such as "# Add search", then one "- [ ] task" a line.',
  noTitle: 'This has no title. Write one there.',
  secondTitle: 'This is a second title, and a file holds one goal. Make it a task with "##", or split the file.',
  beforeTitle: 'This list comes before the title. Move the "#" heading to the top.',
  unclosed: 'This code fence or comment is never closed, and would hide the rest of the plan. Close it.',
  unclearBox: 'The mark in this box is unclear. Use [ ] for open, [x] for done or [-] for dropped.',
  boxesNotToDo:
    'This heading says that what follows is not to be done, but it has open boxes. Take the boxes away, or reword the heading.',
  secondField: 'This is the second check or result of its item. Join the two, or remove one.',
  newerFormat: 'This file is in a format that this release does not know. Update dsh-tree-task-machine.',
  manyLists: 'This is the sixth list, and no heading or box says which are work. Put [ ] before each item to do.',
  tooDeep: 'These tasks are nested too deeply. Move them up.',
  severalGoals:
    'It has several goals, and an import starts one. Save the one that you want in a file of its own, as {"version": 1, "goal": {…}}.',
  otherJson: 'This JSON holds no tasks. Import reads task-master\'s {"master": {"tasks": […]}}, and Markdown.',
}

/** The sections and lists that were not taken for work. */
export function keptAsDetail(asides: readonly { kind: string; text: string; start: number; end: number }[]): string[] {
  const inOrder = asides.toSorted((a, b) => a.start - b.start)
  const sections = inOrder.filter(({ kind }) => kind === 'heading')
  const lists = inOrder.filter(({ kind, start }, at) => kind !== 'heading' && inOrder[at - 1]?.end !== start)
  return [
    ...listed(
      'Sections kept as detail',
      sections.map(({ text, start }) => `${quoted(oneLine(text))} (line ${start + 1})`),
    ),
    ...listed('Lists kept as detail', places(lists.map(({ start }) => start))),
  ]
}

export const stayedOpen = (starts: readonly number[]): string[] =>
  listed('Ticked, but open until the boxes under them are done', places(starts))

export const leftOpen = (nodes: number): string[] =>
  nodes > 0 ? [`${count(nodes, 'open node')} under a closed parent arrived dropped.`] : []

const tagNames = (tags: readonly string[]): string[] => tags.map((tag) => clip(oneLine(tag), MAX_NAME))

export const otherTags = (tags: readonly string[]): string[] =>
  listed('Other tags, which <file>#<tag> imports', tagNames(tags))

export const noSuchTag = (tags: readonly string[]): string =>
  `Name one of its tags, as <file>#<tag>: ${list(tagNames(tags), MAX_LISTED)}.`

export const optional = (title: string): string => `${title} (optional)`

export const TICKED = 'Ticked in the imported plan.'
export const SKIPPED = 'Optional, and left open under a ticked item.'

export const JSON_WORDS = {
  title: (tag: string): string => (tag ? `Tasks of ${tag}` : 'Tasks'),
  aboutTask: (task: {
    id?: string | number
    dependencies?: unknown[] | null
    testStrategy?: string | null
  }): unknown[] => [
    task.testStrategy && `Test strategy: ${task.testStrategy}`,
    task.id !== undefined && `Id in the file: ${task.id}`,
    task.dependencies?.length && `Depends on: ${task.dependencies.join(', ')}`,
  ],
  waiting: (status: string): string => `the person, since the file has it as ${status}`,
  orphan: 'Still open when its parent closed.',
  noResult: 'Done in the imported plan, with no result.',
}
