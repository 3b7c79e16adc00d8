/** Holds the whole tree to the rules of a plan, in every state that fits a bound. */

import assert from 'node:assert/strict'
import * as machines from '../../../machines/index.ts'
import { Coverage } from '../graph/coverage.ts'
import { explore } from '../graph/explore.ts'
import { figures } from '../graph/report.ts'
import { enforceAcrossMove, enforceInTree } from '../rules/invariants.ts'
import * as rules from '../rules/plan.ts'
import { keyOfPlan, movesIn, showMove, type Bound } from './moves.ts'

const { emptyTree, gatedNode, goalsOf, phaseOf, stepTree } = machines

function expectEqual(actual, expected, what, id = 'the move') {
  if (actual !== expected)
    assert.fail(`${what} of ${id} is ${JSON.stringify(actual)}, and the rules say ${JSON.stringify(expected)}.`)
}

function expectSameNodes(nodes, items: rules.Item[], branch, parent) {
  expectEqual(nodes.length, items.length, 'The number of children', parent)
  for (const [index, item] of items.entries()) {
    const node = nodes[index]
    const { id, closed } = item
    expectEqual(node.id, id, 'The id', id)
    expectEqual(phaseOf(node), rules.phaseIn(branch, item), 'The phase', id)
    expectEqual(node.title, item.title, 'The title', id)
    expectEqual(node.detail, item.detail, 'The detail', id)
    expectEqual(node.check, item.check, 'The check', id)
    expectEqual(node.plannedCheck, item.firstCheck, 'The first check', id)
    expectEqual(node.outcome?.text, closed?.text, 'The result', id)
    expectEqual(node.outcome?.by, closed?.by, 'The closer', id)
    expectEqual(node.outcome?.check, closed?.check, "The check's fate", id)
    expectSameNodes(node.children, item.children, branch, id)
  }
}

/** Makes one move on the machines and by the rules, and compares all that comes of it. */
function stepBoth(state, move, observe?) {
  const step = stepTree(state.tree, move, observe)
  const { plan, refusal } = rules.judge(state.plan, move)
  enforceAcrossMove(state.tree, move, step)
  expectEqual(step.refusal?.reason, refusal?.reason, 'The refusal')
  expectEqual(step.refusal?.id, refusal?.id, 'The refusing node')
  if (refusal) return state
  expectSameNodes(goalsOf(step.tree), plan.goals, rules.openBranch(plan), 'the session')
  expectEqual(gatedNode(step.tree)?.id, rules.gateOf(plan)?.id, 'The gate')
  expectEqual(step.begun.join(), rules.begunBetween(state.plan, plan).join(), 'What began')
  expectEqual(step.closed.join(), rules.closedBetween(state.plan.goals, plan.goals).join(), 'What is owed a fold')
  expectEqual(step.tree.size, rules.everyItem(plan.goals).length, 'The size')
  if (plan !== state.plan) return { tree: step.tree, plan }
  expectEqual(step.tree === state.tree, true, 'The identity')
  return state
}

export const treeModel = (bound: Bound) => ({
  initial: { tree: emptyTree, plan: rules.noPlan },
  eventsIn: ({ plan }) => movesIn(plan, bound),
  step: (state, move) => stepBoth(state, move),
  inspect: ({ tree }) => enforceInTree(tree),
  keyOf: ({ plan }) => keyOfPlan(plan, bound),
  show: showMove,
  limit: 1_000_000,
})

function exploreTrees(model): string {
  let refused = 0
  const step = (state, move) => {
    const next = model.step(state, move)
    if (next === state) refused += 1
    return next
  }
  const { states, transitions, longest } = explore({ ...model, step })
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
    },
    step(state, move) {
      const next = stepBoth(state, move)
      stepBoth({ ...state, tree: JSON.parse(JSON.stringify(state.tree)) }, move)
      return next
    },
  })
}

export const TREE_CHECKS = {
  'three goals in a row keep the rules, as frozen JSON': () => checkTreesClosely({ tasks: 1, steps: 1, goals: 3 }),

  'trees of 2 × 1 with a check take every transition of the node machine'() {
    const coverage = new Coverage(machines.nodeMachine)
    const observe = (_id, from, event) => coverage.take(from, event)
    const model = treeModel({ tasks: 2, steps: 1, checks: 1 })
    const covered = exploreTrees({ ...model, step: (state, move) => stepBoth(state, move, observe) })
    assert.deepEqual(coverage.missed, [], `No tree takes: ${coverage.missed.join('; ')}`)
    return `${covered}, ${coverage.toString()}`
  },

  'trees of 1 × 2 that arrive partly closed keep the rules': () =>
    checkTreesClosely({ tasks: 1, steps: 2, imports: true }),
}
