/** Holds the whole tree to the rules of a plan, in every state that fits a bound. */

import assert from 'node:assert/strict'
import * as machines from '../../../machines/index.ts'
import { Coverage } from '../graph/coverage.ts'
import { explore } from '../graph/explore.ts'
import { figures } from '../graph/report.ts'
import { enforceAcrossMove, enforceInTree } from '../rules/invariants.ts'
import { judge } from '../rules/judge.ts'
import * as rules from '../rules/plan.ts'
import { keyOfPlan, movesIn, showMove, type Bound } from './moves.ts'

const { emptyTree, gatedNode, goalsOf, phaseOf, stepTree } = machines

function expectEqual(actual, expected, what, id = 'the move') {
  if (actual !== expected)
    assert.fail(`${what} of ${id} is ${JSON.stringify(actual)}, and the rules say ${JSON.stringify(expected)}.`)
}

function expectSameNodes(nodes, items: rules.Item[], plan: rules.Plan, branch, parent) {
  expectEqual(nodes.length, items.length, 'The number of children', parent)
  for (const [index, item] of items.entries()) {
    const node = nodes[index]
    const { id, closed, history } = item
    expectEqual(node.id, id, `Child ${index + 1}`, parent)
    expectEqual(phaseOf(node), rules.phaseIn(plan, item, branch), 'The phase', id)
    expectEqual(node.title, item.title, 'The title', id)
    expectEqual(node.detail, item.detail, 'The detail', id)
    expectEqual(node.check, item.check, 'The check', id)
    expectEqual(node.plannedCheck, item.firstCheck, 'The first check', id)
    expectEqual(node.waitsFor, item.waitsFor, 'The wait', id)
    expectEqual(node.outcome?.text, closed?.text, 'The result', id)
    expectEqual(node.outcome?.by, closed?.by, 'The closer', id)
    expectEqual(node.outcome?.check, closed?.check, "The check's fate", id)
    expectEqual(machines.hasTag(node, 'droppedWithParent'), item.withParent, 'The drop with its parent', id)
    expectEqual(node.history.length, history.length, 'The number of earlier outcomes', id)
    for (const key in history.at(-1))
      expectEqual(node.history.at(-1)[key], history.at(-1)![key], `The earlier outcome's "${key}"`, id)
    expectSameNodes(node.children, item.children, plan, branch, id)
  }
}

function expectReport(change: machines.TreeChange, before: rules.Plan, move, plan: rules.Plan) {
  const lostTurn = rules.onlyOnBranch(before, plan).filter((id) => plan.interrupted.includes(id))
  const reopened = rules.closedBetween(plan.goals, before.goals)
  expectEqual(change.begun.join(), rules.onlyOnBranch(plan, before).join(), 'What began')
  expectEqual(change.interrupted.join(), lostTurn.join(), 'What was interrupted')
  expectEqual(change.closed.join(), rules.closedBetween(before.goals, plan.goals).join(), 'What is owed a fold')
  expectEqual(change.reopened.toSorted().join(), reopened.toSorted().join(), 'What was reopened')
  expectEqual(change.replanned.join(), ['plan', 'update'].includes(move.type) ? move.id : '', 'What was replanned')
}

/** Makes one move on the machines and by the rules, and compares all that comes of it. */
export function moveBoth(state, move, observe?) {
  const change = stepTree(state.tree, move, observe)
  const { plan, refusal } = judge(state.plan, move)
  enforceAcrossMove(state.tree, move, change)
  expectEqual(change.refusal?.reason, refusal?.reason, 'The refusal')
  expectEqual(change.refusal?.id, refusal?.id, 'The refusing node')
  if (refusal) return state
  expectSameNodes(goalsOf(change.tree), plan.goals, plan, rules.branchOf(plan), 'the session')
  expectEqual(gatedNode(change.tree)?.id, rules.gateOf(plan)?.id, 'The gate')
  expectReport(change, state.plan, move, plan)
  if (plan !== state.plan) return { tree: change.tree, plan }
  expectEqual(change.tree === state.tree, true, 'The identity')
  return state
}

export const treeModel = (bound: Bound) => ({
  initial: { tree: emptyTree, plan: rules.noPlan },
  eventsIn: ({ plan }) => movesIn(plan, bound),
  next: (state, move) => moveBoth(state, move),
  inspect: ({ tree }) => enforceInTree(tree),
  keyOf: ({ plan }) => keyOfPlan(plan, bound),
  show: showMove,
  limit: 1_000_000,
})

function exploreTrees(model): string {
  let refused = 0
  const next = (state, move) => {
    const moved = model.next(state, move)
    if (moved === state) refused += 1
    return moved
  }
  const { states, transitions, longest } = explore({ ...model, next })
  const counts = {
    'states and shortest paths': states,
    'accepted moves': transitions - refused,
    'refused or ignored': refused,
  }
  return `${figures(counts)}, longest path ${longest}`
}

/** Every tree that fits the bound keeps the rules. */
export const checkTrees = (bound: Bound): string => exploreTrees(treeModel(bound))

function expectAnswers({ tree, plan }) {
  assert.equal(machines.nextGoalId(tree), `g${plan.goals.length + 1}`)
  const waiting = rules.everyItem(plan.goals).flatMap(({ id, waitsFor }) => (waitsFor ? id : []))
  assert.deepEqual(
    machines.waitingNodes(tree).map(({ id }) => id),
    waiting,
  )
  for (const { id } of rules.everyItem(plan.goals)) {
    const line = rules.lineTo(plan, id)
    const node = machines.findNode(tree, id)!
    const actual = {
      path: machines.pathTo(tree, id).map((each) => each.id),
      lineage: machines.lineageOf(id),
      subtree: [...machines.walk(node)].map((each) => each.id),
      level: machines.levelOf(node),
      closedRoot: machines.closedRootOf(tree, id)?.id,
      absorbed: machines.isAbsorbed(tree, id),
    }
    assert.deepEqual(actual, {
      path: line.map((item) => item.id),
      lineage: line.map((item) => item.id),
      subtree: rules.everyItem(line.slice(-1)).map((item) => item.id),
      level: ['goal', 'task', 'step'][line.length - 1],
      closedRoot: line.find((item) => item.closed)?.id,
      absorbed: line.slice(0, -1).some((item) => item.closed?.as === 'done'),
    })
  }
}

/** A goal's draft makes the same goal in a new session, except that nothing there has been interrupted. */
function expectDraftToCarry({ tree, plan }) {
  if (plan.goals.length !== 1) return
  const goal = JSON.parse(JSON.stringify(machines.draftOf(tree.goal)))
  const carried = stepTree(emptyTree, { type: 'create', goal, by: 'person' }).tree
  expectSameNodes(goalsOf(carried), plan.goals, { ...plan, interrupted: [] }, rules.branchOf(plan), 'the new session')
  assert.deepEqual(machines.draftOf(carried.goal!), goal)
}

function deepFreeze(value) {
  if (typeof value === 'object' && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(deepFreeze)
}

/** Also asks every question of each tree, freezes it, and repeats each move on a copy that has been through JSON. */
function checkTreesClosely(bound: Bound): string {
  return exploreTrees({
    ...treeModel(bound),
    inspect(state) {
      deepFreeze(state.tree)
      enforceInTree(state.tree)
      expectAnswers(state)
      expectDraftToCarry(state)
    },
    next(state, move) {
      const next = moveBoth(state, move)
      moveBoth({ ...state, tree: JSON.parse(JSON.stringify(state.tree)) }, move)
      return next
    },
  })
}

export const TREE_CHECKS = {
  'three goals in a row keep the rules, as frozen JSON': () => checkTreesClosely({ tasks: 1, steps: 1, goals: 3 }),

  'small trees take every transition of the node machine'() {
    const coverage = new Coverage(machines.nodeMachine)
    const observe = (_id, from, event) => coverage.take(from, event)
    const next = (state, move) => moveBoth(state, move, observe)
    const covered = exploreTrees({ ...treeModel({ tasks: 1, steps: 1, checks: 1 }), next })
    exploreTrees({ ...treeModel({ tasks: 3, steps: 0, anyOrder: true }), next })
    exploreTrees({ ...treeModel({ tasks: 1, steps: 2, anyOrder: true }), next })
    assert.deepEqual(coverage.missed, [], `No tree takes: ${coverage.missed.join('; ')}`)
    return `${covered}, ${coverage.toString()}`
  },

  'trees of 1 × 2 that arrive partly closed or waiting keep the rules': () =>
    checkTreesClosely({ tasks: 1, steps: 2, imports: true }),

  'trees of 3 tasks keep the rules in every order': () => checkTrees({ tasks: 3, steps: 0 }),

  'trees of 2 × 1 keep the rules': () => checkTrees({ tasks: 2, steps: 1, anyOrder: true }),
}
