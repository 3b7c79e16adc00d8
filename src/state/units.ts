/** The pieces in which the model's context is indexed. Each points into the log and copies no text. */

import { isWithin, openGoalOf, type Tree, type TreeEvent } from '../../machines/index.ts'
import type { Content, FileUse, Label, Placed, ToolCall } from '../host/entry.ts'

/** The owner of the work on a request that the model answered without a plan. It is no node's id. */
export const UNPLANNED = 'unplanned'

export interface Call extends ToolCall {
  /** Counts the session's calls from 1. It is the number in a recall ref, and no migration changes it. */
  readonly number: number
  readonly group: Group
  /** The Code Mode program that made the call. */
  readonly program: Call | undefined
  /** The id of the node that was current when the call ran. */
  owner: string
  /** Known once the call has started. The paths are resolved. */
  files: readonly FileUse[]
  /** What it asks for, if that is no file. */
  fetches: string | undefined
  outcome: { readonly failed: boolean; readonly content: Content } | undefined
  /** What the call did to the tree. */
  move: TreeEvent | undefined
  /** The message of ours in view that quotes the call whole, now that its response has gone. */
  quotedIn: OwnUnit | undefined
}

interface UnitBase {
  /** The node that the unit belongs to. Outside any goal, that is the goal to come, until the model has answered. */
  owner: string
  /** How many responses the session had once the unit was there. */
  readonly position: number
  /** Closed nodes whose outcome is in view here, and nowhere later. */
  shows: readonly string[]
}

/** One response with its tool results. It leaves the context whole or not at all. One with no call is an answer. */
export interface Group extends UnitBase {
  readonly kind: 'group'
  readonly said: Content
  calls: Call[]
  /** How many messages the whole group has. */
  readonly size: number
  /** How many answers the session had before it. */
  readonly answersBefore: number
  /** Whether all or part of it has left the context. */
  hidden: boolean
}

/** One of the plugin's own messages. */
export interface OwnUnit extends UnitBase {
  readonly kind: 'own'
  readonly label: Label
  /** The positions of the first and last response that it stands for. */
  readonly span: readonly [first: number, last: number] | undefined
  /** The calls that it quotes whole. */
  readonly calls: Call[]
}

export type Unit = Group | OwnUnit

/** A message that is neither a call, a result nor ours: the person's, an answer of the model, or another plugin's. */
export interface Spoken {
  /** Counts these messages from 1. It is the number in a recall ref. */
  readonly number: number
  readonly from: 'person' | 'model' | 'other'
  readonly content: Content
  owner: string
  /** How many responses the session had once the message was there. */
  readonly position: number
  hidden: boolean
}

/** A message in view. One with no unit is not the model's work or the plugin's, and is never touched. */
export interface Slot {
  readonly message: Placed
  readonly unit: Unit | undefined
  readonly spoken: Spoken | undefined
  /** How many responses the session had when the message was logged. */
  readonly loggedAt: number
}

export const isAnswer = (unit: Unit): boolean => unit.kind === 'group' && unit.calls.length === 0

export const isInView = ({ group, quotedIn }: Call): boolean => !group.hidden || quotedIn !== undefined

export const isNotice = (unit: Unit, topic: string): boolean =>
  unit.kind === 'own' && unit.label.kind === 'notice' && unit.label.topic === topic

/** Whether a unit shows the open goal's outline: in the call that made the goal, or in a notice. */
export function outlinesOpenGoal(unit: Unit, tree: Tree): boolean {
  const goal = openGoalOf(tree)
  if (!goal) return false
  if (isNotice(unit, 'outline')) return isWithin(unit.owner, goal.id)
  return unit.calls.some(({ move, owner }) => move?.type === 'create' && owner === goal.id)
}

/** The first and last response in some adjacent units. */
export function spanOf(units: readonly Unit[]): OwnUnit['span'] {
  let span: OwnUnit['span']
  for (const unit of units) {
    const own = unit.kind === 'own' ? unit.span : ([unit.position, unit.position] as const)
    if (own) span = span ? [span[0], own[1]] : own
  }
  return span
}
