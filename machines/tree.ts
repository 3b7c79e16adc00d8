/** The tree of nodes as immutable JSON, and the questions that can be asked of it. */

import type { SnapshotFrom } from 'xstate'
import { goalId, positionsOf } from './ids.ts'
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

export interface TreeNode extends Wording {
  readonly id: string
  readonly state: NodeState
  readonly children: readonly TreeNode[]
  /** The position of the first open child, or the number of children when none is open. */
  readonly cursor: number
  /** The first check that the node was given. */
  readonly plannedCheck: string
  readonly outcome: Outcome | null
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

/** Every goal of a session. Only the latest can be open. */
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

export type NodeTag = Parameters<SnapshotFrom<typeof nodeMachine>['hasTag']>[0]

/** Whether a node's state carries a tag. */
export const hasTag = (node: TreeNode, tag: NodeTag): boolean => snapshot(node.state).hasTag(tag)

const PHASE_TAGS = ['finished', 'dropped', 'checkpoint', 'current', 'pending'] as const

/** A node's state in one word. An `active` node has the current node under it. */
export type Phase = (typeof PHASE_TAGS)[number] | 'active'

export const phaseOf = (node: TreeNode): Phase => PHASE_TAGS.find((tag) => hasTag(node, tag)) ?? 'active'

export const levelOf = (node: TreeNode): Level => node.state.context.level

/** The session's goals, oldest first. */
export const goalsOf = (tree: Tree): readonly TreeNode[] => (tree.goal ? [...tree.earlier, tree.goal] : [])

/** The latest goal, while it is open. */
export const openGoalOf = ({ goal }: Tree): TreeNode | undefined => (goal && hasTag(goal, 'open') ? goal : undefined)

/** The id that the next goal will get. */
export const nextGoalId = (tree: Tree): string => goalId(tree.goal ? tree.earlier.length + 1 : 0)

/** The nodes from a goal down to the one with this id, or none when there is no such node. */
export function pathTo(tree: Tree, id: string): TreeNode[] {
  const path: TreeNode[] = []
  for (const position of positionsOf(id)) {
    const parent = path.at(-1)
    const goal = position === tree.earlier.length ? tree.goal : tree.earlier[position]
    const node = parent ? parent.children[position] : goal
    if (!node) return []
    path.push(node)
  }
  return path
}

export const findNode = (tree: Tree, id: string): TreeNode | undefined => pathTo(tree, id).at(-1)

/** The deepest open node on the first open branch, while a goal is open. */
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
