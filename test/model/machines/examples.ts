/** What no search of the graph asks: ids, blank text, identity, and the machines as live actors. */

import assert from 'node:assert/strict'
import { getStateNodes } from '@xstate/graph'
import { createActor } from 'xstate'
import * as machines from '../../../machines/index.ts'

const { autoContinueMachine, emptyTree, initialRun, nodeMachine, transitionRun, stepTree } = machines

const goal = { title: 'Goal', children: [{ title: 'Task', children: [{ title: 'One' }, { title: 'Two' }] }] }
const MOVES: machines.TreeEvent[] = [
  { type: 'create', goal, by: 'model' },
  { type: 'done', id: 'g1.1.1', result: 'One is done.', by: 'model', checkMet: true },
  { type: 'drop', id: 'g1.1.2', reason: '', by: 'person' },
  { type: 'waiveGate' },
  { type: 'update', id: 'g1', wording: { title: 'Renamed' } },
  { type: 'done', id: 'g1.1', result: 'The task is done.', by: 'model', checkMet: true },
]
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

  'a result needs a character that can be seen'() {
    for (const text of ['', ' \t\r\n', '\u3000\u00a0', '\u200b\ufeff', '\u3164', '\u2800', '\0\u001b'])
      assert.equal(machines.isVisible(text), false, JSON.stringify(text))
    for (const text of ['0', 'p', ' . ', '完', '👍', '\u200bx']) assert.equal(machines.isVisible(text), true, text)
  },

  'an event that changes nothing gives back the very state that went in'() {
    const stored = structuredClone(initialRun)
    assert.equal(transitionRun(stored, { type: 'toolCalled' }).state, stored)
  },

  'equal states are one object, and a step is computed once'() {
    const step = () => transitionRun(structuredClone(initialRun), { type: 'turnStarted' })
    assert.equal(step(), step())
    const stopped = transitionRun(initialRun, { type: 'stop' }).state
    assert.equal(
      transitionRun(step().state, { type: 'turnEnded' }).state,
      transitionRun(stopped, { type: 'resume' }).state,
    )
  },

  'a stored state is read once, however often it is asked about'() {
    let reads = 0
    const stored = new Proxy(structuredClone(initialRun), { ownKeys: (state) => (reads++, Reflect.ownKeys(state)) })
    for (let asked = 0; asked < 3; asked += 1) machines.runStatusOf(stored)
    assert.equal(reads, 1)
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

  'an observer hears only of the nodes that a move concerns'() {
    const heard = (count) => {
      const events: string[] = []
      stepTree(play(MOVES.slice(0, count)), MOVES[count], (id, _, { type }) => events.push(`${id} ${type}`))
      return events
    }
    const built = ['g1 add', 'g1.1 add', 'g1 activate', 'g1.1 activate', 'g1.1.1 activate', 'g1.1.1 treeChanged']
    assert.deepEqual(heard(0), built)
    assert.deepEqual(heard(1), ['g1.1.1 complete', 'g1.1 childClosed', 'g1.1.2 activate', 'g1.1.2 treeChanged'])
    assert.deepEqual(heard(4), ['g1 update', 'g1.1 treeChanged'])
  },

  'a node that arrives finished is completed as the person would complete it'() {
    const closed = { as: 'done', text: 'Ticked.', by: 'model', check: 'none' }
    const heard: object[] = []
    play([{ type: 'create', goal: { title: 'Goal', closed }, by: 'person' }], (_id, _from, event) => heard.push(event))
    assert.deepEqual(heard[0], { type: 'complete', by: 'person', children: 'none', hasResult: true, checkMet: true })
  },

  'every action that a machine names is declared, so that it can be provided'() {
    for (const machine of [nodeMachine, autoContinueMachine]) {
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

  'every state says what it means, for the diagrams and the inspector'() {
    const states = [nodeMachine, autoContinueMachine].flatMap((machine) => getStateNodes(machine))
    const undescribed = states.filter((state) => !state.description).map((state) => state.id)
    assert.deepEqual(undescribed, [])
  },
}
