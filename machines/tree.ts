/** The tree of nodes as immutable JSON, and the questions that can be asked of it. */

import { initialTransition, type SnapshotFrom } from 'xstate'
import { findAmong, goalId, isId, lineageOf } from './ids.ts'
import { nodeMachine, type Author, type Level, type NodeEffect, type NodeState } from './node.ts'
import { memoise } from './memoise.ts'

/** What the plan says of a node. An empty `detail` or `check` is none. */
export interface Wording {
  readonly title: string
  readonly detail: string
  readonly check: string
}

/** What became of a finished node's check: `changed` passed too, but is not the command first planned. */
export type CheckOutcome = 'none' | 'passed' | 'changed' | 'removed' | 'overridden'

/** How a node closed. `text` is its result, or the reason for dropping it. */
export interface Outcome {
  readonly text: string
  readonly by: Author
  readonly check: CheckOutcome
}

/** How a node had closed before it was reopened, and why it was. */
export interface PastOutcome extends Outcome {
  readonly as: 'done' | 'dropped'
  readonly reopenedFor: string
}

export interface TreeNode extends Wording {
  readonly id: string
  readonly state: NodeState
  /** In the plan's order, which need not be that of their ids. */
  readonly children: readonly TreeNode[]
  /** The position of the first child that is ready, or the number of children when none is. */
  readonly cursor: number
  /** The first check that the node was given. */
  readonly plannedCheck: string
  /** What it was told to wait for, while it does. */
  readonly waitsFor: string
  readonly outcome: Outcome | null
  /** Its earlier outcomes, oldest first. */
  readonly history: readonly PastOutcome[]
}

/** What became of the check of a node that was finished. */
export function checkOutcomeOf(
  { check, plannedCheck }: Pick<TreeNode, 'check' | 'plannedCheck'>,
  by: Author,
): CheckOutcome {
  if (!plannedCheck) return 'none'
  if (!check) return 'removed'
  if (by === 'person') return 'overridden'
  return check === plannedCheck ? 'passed' : 'changed'
}

/** Every goal of a session. Only `goal`, the one that was last made or reopened, can be open. */
export interface Tree {
  readonly earlier: readonly TreeNode[]
  readonly goal: TreeNode | null
  /** The number of nodes in all goals. */
  readonly size: number
}

export const emptyTree: Tree = { earlier: [], goal: null, size: 0 }

const { transition, snapshot } = memoise<typeof nodeMachine, NodeState, NodeEffect>(nodeMachine)

/** Applies one event to one node's state. */
export const transitionNode = transition

const NO_HISTORY: readonly PastOutcome[] = []
const [{ value: PENDING }] = initialTransition(nodeMachine, { level: 'goal' })
const FIRST_STATES: Record<Level, NodeState> = {
  goal: { value: PENDING, context: { level: 'goal' } },
  task: { value: PENDING, context: { level: 'task' } },
  step: { value: PENDING, context: { level: 'step' } },
}

/** A pending node with no children. */
export function newNode(
  id: string,
  level: Level,
  given: Partial<Omit<TreeNode, 'children'>> & { title: string },
): TreeNode {
  const { title, detail = '', check = '', history = NO_HISTORY } = given
  return {
    id,
    title,
    detail,
    check,
    plannedCheck: given.plannedCheck || check,
    state: FIRST_STATES[level],
    children: [],
    cursor: 0,
    waitsFor: '',
    outcome: null,
    history,
  }
}

export type NodeTag = Parameters<SnapshotFrom<typeof nodeMachine>['hasTag']>[0]

/** Whether a node's state carries a tag. */
export const hasTag = (node: TreeNode, tag: NodeTag): boolean => snapshot(node.state).hasTag(tag)

const PHASE_TAGS = ['finished', 'dropped', 'checkpoint', 'current', 'pending', 'interrupted', 'waiting'] as const

/** A node's state in one word. An `active` node has the current node under it. */
export type Phase = (typeof PHASE_TAGS)[number] | 'active'

export const phaseOf = (node: TreeNode): Phase => PHASE_TAGS.find((tag) => hasTag(node, tag)) ?? 'active'

export const levelOf = (node: TreeNode): Level => node.state.context.level

/** The session's goals, with the one in hand last. */
export const goalsOf = (tree: Tree): readonly TreeNode[] => (tree.goal ? [...tree.earlier, tree.goal] : [])

/** The goal in hand, while it is open. */
export const openGoalOf = ({ goal }: Tree): TreeNode | undefined => (goal && hasTag(goal, 'open') ? goal : undefined)

/** The id that the next goal will get. */
export const nextGoalId = (tree: Tree): string => goalId(tree.goal ? tree.earlier.length + 1 : 0)

/** The nodes from a goal down to the one with this id, or none when there is no such node. */
export function pathTo(tree: Tree, id: string): TreeNode[] {
  const path: TreeNode[] = []
  for (const each of isId(id) ? lineageOf(id) : []) {
    const node = each === tree.goal?.id ? tree.goal : findAmong(path.at(-1)?.children ?? tree.earlier, each)
    if (!node) return []
    path.push(node)
  }
  return path
}

export const findNode = (tree: Tree, id: string): TreeNode | undefined => pathTo(tree, id).at(-1)

/** The deepest node on the first branch that is ready. There is none with no open goal, or when all that is open waits. */
export function currentNode(tree: Tree): TreeNode | undefined {
  let node = tree.goal ?? undefined
  while (node && !hasTag(node, 'current')) node = node.children[node.cursor]
  return node
}

/** The checkpoint at which work tools are refused now, if there is one. */
export function gatedNode(tree: Tree): TreeNode | undefined {
  const node = currentNode(tree)
  return node && hasTag(node, 'gate') ? node : undefined
}

/** The nodes of the open goal that were told to wait, in the plan's order. */
export const waitingNodes = ({ goal }: Tree): TreeNode[] =>
  goal ? [...walk(goal)].filter((node) => node.waitsFor) : []

/** The highest closed node on the way to `id`: the one whose summary speaks for it. */
export const closedRootOf = (tree: Tree, id: string): TreeNode | undefined =>
  pathTo(tree, id).find((node) => !hasTag(node, 'open'))

/** Whether a finished ancestor's result has taken the place of this node's. */
export const isAbsorbed = (tree: Tree, id: string): boolean =>
  pathTo(tree, id).some((node) => node.id !== id && hasTag(node, 'finished'))

/** A node and its descendants, each before its children. */
export function* walk(node: TreeNode): Generator<TreeNode> {
  yield node
  for (const child of node.children) yield* walk(child)
}
