/** What no search of the graph asks: ids, blank text, identity, and the machines as live actors. */

import assert from 'node:assert/strict'
import { getStateNodes } from '@xstate/graph'
import { createActor, StateMachine, type AnyStateMachine } from 'xstate'
import * as machines from '../../../machines/index.ts'

const { emptyTree, initialRun, nodeMachine, transitionRun, stepTree } = machines

/** Every machine that the package exports. */
export const CHARTS = Object.values(machines).filter((value) => value instanceof StateMachine) as AnyStateMachine[]

const goal = { title: 'Goal', children: [{ title: 'Task', children: [{ title: 'One' }, { title: 'Two' }] }] }
const MOVES: machines.TreeEvent[] = [
  { type: 'create', goal, by: 'model' },
  { type: 'done', id: 'g1.1.1', result: 'One is done.', by: 'model', checkMet: true },
  { type: 'drop', id: 'g1.1.2', reason: '', by: 'person' },
  { type: 'waiveGate' },
  { type: 'update', id: 'g1', wording: { title: 'Renamed' } },
  { type: 'done', id: 'g1.1', result: 'The task is done.', by: 'model', checkMet: true },
]
const leaves = (length) => Array.from({ length }, () => ({ title: 'Task' }))
const play = (moves, observe?) => moves.reduce((tree, move) => stepTree(tree, move, observe).tree, emptyTree)

export const EXAMPLES = {
  'ids are ordered by their numbers, each before those under it'() {
    const ids = ['g1', 'g1.2', 'g1.2.1', 'g1.2.10', 'g1.10', 'g2', 'g10']
    assert.deepEqual(ids.toReversed().toSorted(machines.compareIds), ids)
  },

  'an id is a goal and at most two positions, counted from 1'() {
    assert.deepEqual(['g1', 'g2.3', 'g10.200.31'].map(machines.positionsOf), [[0], [1, 2], [9, 199, 30]])
    for (const id of ['', 'g', '1', 'g0', 'g01', 'g1.0', 'g1.', 'g1.1.1.1', 'g1x', 'g1.1x', 'xg1', 'g1,1', 'gx.1'])
      assert.deepEqual(machines.positionsOf(id), [], id)
  },

  'a node lies within itself and its ancestors, and not within a sibling with a shorter id'() {
    const tops = ['g1', 'g1.1', 'g1.10', 'g1.10.2', 'g1.10.2.1', 'g2']
    const within = tops.filter((top) => machines.isWithin('g1.10.2', top))
    assert.deepEqual(within, ['g1', 'g1.10', 'g1.10.2'])
  },

  'drafts keep the numbers that they had, and get free ones where those are missing, taken or too high'() {
    const children = [3, undefined, 3, 9, 1].map((number) => ({ title: 'Task', number }))
    const tree = play([{ type: 'create', by: 'person', goal: { title: 'Goal', children } }])
    assert.equal(tree.goal.children.map(({ id }) => id).join(), 'g1.3,g1.2,g1.4,g1.5,g1.1')
  },

  "a node's draft has its children in their order, each with its number and how it closed"() {
    const tree = play([
      { type: 'create', by: 'model', goal: { title: 'Goal', children: leaves(10) } },
      { type: 'update', id: 'g1.10', wording: {}, before: 'g1.1' },
      { type: 'drop', id: 'g1.1', reason: '', by: 'model' },
    ])
    const [first, second] = machines.draftOf(tree.goal).children!
    assert.deepEqual([first.number, second.number, second.closed?.as], [10, 1, 'dropped'])
  },

  'adding no nodes changes nothing'() {
    const tree = play(MOVES.slice(0, 1))
    assert.equal(stepTree(tree, { type: 'plan', id: 'g1.1.1', children: [] }).tree.goal, tree.goal)
  },

  'a move leaves alone the earlier goals, and the ancestors that it does not concern'() {
    const tree = play([MOVES[0], { ...MOVES[0], replace: true }])
    const told = new Set<string>()
    const moved = stepTree(tree, { type: 'update', id: 'g2.1.1', wording: { title: 'New' } }, (id) => told.add(id)).tree
    assert.deepEqual([...told], ['g2.1.1'])
    assert.equal(moved.earlier, tree.earlier)
  },

  'a draft keeps the check that was first planned'() {
    const goal = { title: 'Goal', check: 'second', plannedCheck: 'first' }
    assert.equal(play([{ type: 'create', by: 'person', goal }]).goal.plannedCheck, 'first')
  },

  'a result needs a character that can be seen'() {
    for (const text of ['', ' \t\r\n', '\u3000\u00a0', '\u200b\ufeff', '\u3164', '\u2800', '\0\u001b'])
      assert.equal(machines.isVisible(text), false, JSON.stringify(text))
    for (const text of ['0', 'p', ' . ', '完', '👍', '\u200bx']) assert.equal(machines.isVisible(text), true, text)
  },

  'an event that changes nothing gives back the very state that went in, so that no view is pushed for it'() {
    const stored = structuredClone(initialRun)
    assert.equal(transitionRun(stored, { type: 'stopPressed' }).state === stored, false)
    assert.equal(transitionRun(stored, { type: 'reset' }).state, stored)
  },

  'nodes in the same state share one object, so that a large tree holds only a few'() {
    const { tree } = stepTree(emptyTree, { type: 'create', by: 'model', goal: { title: 'Goal', children: leaves(50) } })
    const finished = tree.goal!.children.reduce(
      (now, { id }) => stepTree(now, { type: 'done', id, result: 'Done.', by: 'model', checkMet: true }).tree,
      JSON.parse(JSON.stringify(tree)) as machines.Tree,
    )
    assert.equal(new Set(finished.goal!.children.map(({ state }) => state)).size, 1)
  },

  'with autoContinue off, only the reasons that concern more than rounds are shown'() {
    const round = (number) => ({ type: 'roundStarted', round: number, cap: 2 })
    const causes = {
      interrupted: [{ type: 'stopPressed' }],
      stalled: [round(1)],
      capped: [round(2), { type: 'toolCalled' }],
      failed: [{ type: 'turnFailed' }],
    }
    for (const [reason, events] of Object.entries(causes)) {
      const turn = [{ type: 'turnStarted' }, ...events, { type: 'turnEnded' }] as machines.RunEvent[]
      const run = turn.reduce((state, event) => transitionRun(state, event).state, initialRun)
      const shown = [true, false].map((autoContinue) => machines.runStatusOf(run, autoContinue).stopReason)
      assert.deepEqual(shown, [reason, reason === 'failed' ? reason : null])
    }
  },

  "a move that names no author is the model's"() {
    const edit = { type: 'update', id: 'g1', wording: {} } as const
    assert.deepEqual([edit, { ...edit, by: undefined }, { ...edit, by: 'person' } as const].map(machines.authorOf), [
      'model',
      'model',
      'person',
    ])
  },

  'a stored state that the machine lacks is an error'() {
    const renamed = { ...initialRun, value: { ...(initialRun.value as object), turn: 'asleep' } }
    assert.throws(() => machines.runStatusOf(renamed as never), /asleep/)
  },

  'the tree runs as an actor'() {
    const actor = createActor(machines.treeLogic).start()
    for (const move of MOVES) actor.send(move)
    assert.deepEqual(actor.getSnapshot().context, play(MOVES))
  },

  'a node that is started with no input is a goal'() {
    assert.deepEqual(createActor(nodeMachine, { input: undefined }).getSnapshot().context, { level: 'goal' })
  },

  'live actors that are sent what an observer hears stay in step with the tree'() {
    const actors = new Map()
    const tree = play(MOVES, (id, from, event) => {
      if (!actors.has(id)) actors.set(id, createActor(nodeMachine, { input: from.context }).start())
      assert.deepEqual(actors.get(id).getSnapshot().value, from.value)
      actors.get(id).send(event)
    })
    for (const node of machines.walk(tree.goal))
      assert.deepEqual(actors.get(node.id).getSnapshot().value, node.state.value)
  },

  'a move tells as few nodes in a large plan as in a small one'() {
    const toldIn = (count) => {
      const told: string[] = []
      const tree = play([{ type: 'create', by: 'model', goal: { title: 'Goal', children: leaves(count) } }])
      stepTree(tree, { type: 'drop', id: 'g1.1', reason: '', by: 'model' }, (id) => told.push(id))
      return [...new Set(told)]
    }
    assert.deepEqual([toldIn(2), toldIn(200)], Array(2).fill(['g1.1', 'g1', 'g1.2']))
  },

  'every action that a machine names is declared, so that it can be provided'() {
    for (const machine of CHARTS) {
      const named = getStateNodes(machine).flatMap((state) => [
        ...state.entry,
        ...state.exit,
        ...[...state.transitions.values()].flat().flatMap(({ actions }) => actions),
      ])
      const names = named.map((action) => (typeof action === 'object' ? action.type : String(action)))
      const undeclared = names.filter((name) => !(name in machine.implementations.actions))
      assert.deepEqual(undeclared, [])
    }
  },

  'every machine has the name of its diagram'() {
    assert.deepEqual(new Set(CHARTS.map(({ id }) => id)), new Set(['activity', 'auto-continue', 'node', 'outcome']))
  },

  'every state says what it means, for the diagrams and the inspector'() {
    const states = CHARTS.flatMap((machine) => getStateNodes(machine))
    const undescribed = states.filter((state) => !state.description).map((state) => state.id)
    assert.deepEqual(undescribed, [])
  },
}
