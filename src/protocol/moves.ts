/** Turns tool arguments and command lines into machine events. A preview and its replay both come through here. */

import { openGoalOf, type Author, type Draft, type RunEvent, type Tree, type TreeEvent } from '../../machines/index.ts'
import type { CommandLine } from './command-line.ts'
import { TOOLS } from './contract.ts'
import { readImportedPlan, type ImportedPlan } from './imported-plan.ts'
import { fromJson } from './json.ts'
import { isNoteCommand, NOTE_COMMANDS, type NoteChange } from './notebook.ts'
import { isSteeringVerb, STEERING_MOVES } from './steering-moves.ts'
import { readArguments, readFrom, type Arguments } from './arguments.ts'

/** Replay puts these words into the tree, so they are part of the stored format. */
export const RESET_REASON = 'The person reset the plan.'

type Planned = Arguments<'plan'>['children'][number]
const draftOf = ({ steps, ...wording }: Planned): Draft => ({ ...wording, children: steps })

/**
 * The event for each tool that changes the tree. What a logged call needed in order to succeed is not asked again: a
 * `done` had met its check, and a `create` over an open goal, which only format 1 has, dropped it. An empty `before` is none.
 */
export const MOVES = {
  create: ({ title, detail, check, tasks }: Arguments<'create'>, replace = true): TreeEvent => ({
    type: 'create',
    goal: { title, detail, check, children: tasks.map(draftOf) },
    by: 'model',
    replace,
  }),
  plan: ({ parentId, children, before }: Arguments<'plan'>): TreeEvent => ({
    type: 'plan',
    id: parentId,
    children: children.map(draftOf),
    before: before || undefined,
  }),
  update: ({ id, before, waitsFor, ...wording }: Arguments<'update'>): TreeEvent => ({
    type: 'update',
    id,
    wording,
    before: before || undefined,
    waitsFor,
  }),
  start: ({ id, reason = '' }: Arguments<'start'>): TreeEvent => ({ type: 'start', id, reason, by: 'model' }),
  done: ({ id, result }: Arguments<'done'>): TreeEvent => ({
    type: 'done',
    id,
    result,
    by: 'model',
    checkMet: true,
  }),
  drop: ({ id, reason = '' }: Arguments<'drop'>): TreeEvent => ({ type: 'drop', id, reason, by: 'model' }),
}

export type MoveVerb = keyof typeof MOVES | 'note'

const VERBS = new Map<string, MoveVerb>(
  ([...Object.keys(MOVES), 'note'] as MoveVerb[]).map((verb) => [TOOLS[verb], verb]),
)

/** The verb of a tool that changes the tree or the notes. */
export const moveVerbOf = (tool: string): MoveVerb | undefined => VERBS.get(tool)

/** What a logged call or command means. `unreadable` is one that should have moved the tree but cannot be read. */
export interface Meaning {
  readonly tree?: TreeEvent | 'unreadable'
  readonly run?: RunEvent
  readonly note?: NoteChange
  /** What came with the goal, if it came from a file or another session. */
  readonly plan?: ImportedPlan
}

function meaningOfPlan(by: Author, reply: string, record: string | undefined): Meaning {
  const plan = readImportedPlan(record, reply)
  return { tree: plan ? { type: 'create', goal: plan.goal, by, replace: true } : 'unreadable', plan }
}

/** The meaning of a call that the host logged as successful, with this reply and record. */
export function meaningOfCall(verb: MoveVerb, logged: unknown, reply: string, record?: string): Meaning {
  // dsh-tree-task-flow has a tool of the same name, with other ids and another reply.
  if (verb === 'create' && !/^Created goal g\d/.test(reply)) return {}
  const input = fromJson(logged)
  if (verb === 'create' && readFrom(input)) return meaningOfPlan('model', reply, record)
  if (verb === 'note') {
    const read = readArguments(verb, input)
    return 'value' in read ? { note: { ...read.value, by: 'model' } } : { tree: 'unreadable' }
  }
  const read = readArguments(verb, input)
  return { tree: 'value' in read ? MOVES[verb](read.value as never) : 'unreadable' }
}

/** The meaning of a command that succeeds with this reply, having logged this record. */
export function meaningOfCommand(line: CommandLine, tree: Tree, reply = '', record?: string): Meaning {
  const { verb, id, text } = line
  if (isSteeringVerb(verb)) return { tree: STEERING_MOVES[verb](id, text) }
  if (isNoteCommand(verb)) return { note: NOTE_COMMANDS[verb](line) }
  switch (verb) {
    case 'import':
    case 'continue':
      return meaningOfPlan('person', reply, record)
    case 'reset': {
      const goal = openGoalOf(tree)
      if (!goal) return { run: { type: verb } }
      return { tree: { type: 'drop', id: goal.id, reason: RESET_REASON, by: 'person' }, run: { type: verb } }
    }
    case 'stop':
    case 'pause':
    case 'resume':
      return { run: { type: verb } }
    default:
      return {}
  }
}
