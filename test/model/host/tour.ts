/** Drives the transitions of a tree's graph through the real plugin. */

import assert from 'node:assert/strict'
import { nodeMachine } from '../../../machines/index.ts'
import { fromPlugin } from '../../support/chat.ts'
import { status, together } from '../../../scripts/dsh/script.ts'
import { Coverage } from '../graph/coverage.ts'
import { eventsTo, explore, failure, type Edge } from '../graph/explore.ts'
import { figures } from '../graph/report.ts'
import { keyOfPlan, showMove, type Bound } from '../machines/moves.ts'
import { moveBoth, treeModel } from '../machines/tree.ts'
import { judge } from '../rules/judge.ts'
import { depthOf, lineTo, phaseIn } from '../rules/plan.ts'
import { Replies } from './replies.ts'
import { Witness } from './witness.ts'

/** The same move as a command, where the person has one. */
function asCommand(move) {
  const { type, children = [], wording = {}, before, waitsFor } = move
  const isOne = [wording.title, before, waitsFor].filter((part) => part !== undefined).length === 1 && waitsFor !== ''
  const fits = {
    start: true,
    update: isOne,
    plan: children.length === 1 && !children[0].children && before !== move.id,
  }
  return fits[type] ? [{ ...move, by: 'person' }] : []
}

/**
 * One edge for each different thing that can happen: the move, its author, the level and phase of its node, and the
 * transitions that it takes in each node that hears of it.
 */
function edgesToDrive(bound: Bound) {
  const model = treeModel(bound)
  const coverage = new Coverage(nodeMachine)
  const reasons = new Set<string>()
  const edges = new Map<string, Edge<unknown, unknown>>()
  let taken: string[] = []
  const observe = (id, from, event) => taken.push(`${depthOf(id)} ${coverage.select(from, event).join()}`)
  // Imports, which replace a goal, are left to the random runs.
  const eventsIn = (state) => model.eventsIn(state).flatMap((move) => (move.replace ? [] : [move, ...asCommand(move)]))
  const next = (state, move) => ((taken = []), moveBoth(state, move, observe))
  const { states } = explore({ ...model, eventsIn, next }, (edge) => {
    const { plan } = edge.from.state
    const { type, id = '', by = 'model', before } = edge.event
    const item = lineTo(plan, id).at(-1)
    const kind = [type, by, Boolean(before), item && phaseIn(plan, item), ...new Set(taken)].join()
    if (edges.has(kind)) return
    edges.set(kind, edge)
    reasons.add(judge(plan, edge.event).refusal?.reason ?? '')
  })
  return { states, edges: [...edges.values()], reasons: [...reasons].filter(Boolean) }
}

class Tour {
  readonly witness = new Witness({ config: { trimTokens: 0 }, invariants: false })
  readonly #replies = new Replies()
  readonly #bound: Bound
  readonly #logs = new Map<object, object[]>()

  constructor(bound: Bound) {
    this.#bound = bound
  }

  /** Makes a move and then tries some work, which meets the gate or leaves something for a later fold. */
  async #play(chat, move) {
    const replies = this.#replies
    if (move.type === 'waiveGate') return chat.say('Look again.', [replies.work()])
    const { plan } = this.witness.refereeOf(chat)
    // Refusals come in a row, and the gate would end the turn if no call passed between them.
    const script = [judge(plan, move).refusal ? together(status(), replies.work()) : replies.work()]
    if (move.by === 'person') await chat.command(replies.command(move))
    else script.unshift(replies.call(move))
    // Words from the person would open the gate.
    chat.script(script)
    chat.agent.followup(fromPlugin('Go on.'))
    await chat.agent.whenIdle()
  }

  /** The log of the shortest path to a state. */
  async #logTo(vertex) {
    if (vertex.via && !this.#logs.has(vertex)) await this.take(vertex.via)
    return this.#logs.get(vertex) ?? []
  }

  /** Replays the log of the edge's state in a fork, and takes the edge from there. */
  async take(edge) {
    const { witness } = this
    const chat = await witness.fork(await this.#logTo(edge.from))
    try {
      await witness.verifyTree(chat)
      await this.#play(chat, edge.event)
      await witness.verifyTree(chat)
      assert.equal(keyOfPlan(witness.refereeOf(chat).plan, this.#bound), edge.to.key)
      if (edge === edge.to.via) this.#logs.set(edge.to, chat.session.events)
    } catch (error) {
      throw failure(error, [...eventsTo(edge.from), edge.event].map(showMove))
    } finally {
      await witness.close(chat)
    }
  }
}

export async function tourOnHost(bound: Bound) {
  const { states, edges, reasons } = edgesToDrive(bound)
  const tour = new Tour(bound)
  await tour.witness.host.boot()
  try {
    for (const edge of edges) await tour.take(edge)
  } finally {
    await tour.witness.host.close()
  }
  const counts = { states, 'kinds of move': edges.length, requests: tour.witness.requests }
  return { covered: figures(counts), reasons: reasons.toSorted() }
}
