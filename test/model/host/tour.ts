/** Drives the transitions of a tree's graph through the real plugin. */

import assert from 'node:assert/strict'
import { fromPlugin } from '../../support/chat.ts'
import { status, together } from '../../../scripts/dsh/script.ts'
import { eventsTo, explore, failure, type Edge } from '../graph/explore.ts'
import { figures } from '../graph/report.ts'
import { keyOfPlan, showMove, type Bound } from '../machines/moves.ts'
import { treeModel } from '../machines/tree.ts'
import { judge, lineTo, openBranch, phaseIn } from '../rules/plan.ts'
import { Replies } from './replies.ts'
import { Witness } from './witness.ts'

/** Each state's accepted moves. A refusal is kept where it is the first of its reason, move, author, level and phase. */
function edgesToDrive(bound: Bound) {
  const kinds = new Set<string>()
  const reasons = new Set<string>()
  const waiting = new Map<object, Edge<unknown, unknown>[]>()
  const { vertices } = explore(treeModel(bound), (edge) => {
    const { plan } = edge.from.state
    const { type, id, by } = edge.event
    const verdict = judge(plan, edge.event)
    if (verdict.refusal) {
      const line = lineTo(plan, id)
      const phase = line.length > 0 && phaseIn(openBranch(plan), line.at(-1)!)
      const kind = [verdict.refusal.reason, type, by, line.length, phase].join()
      if (kinds.has(kind)) return
      kinds.add(kind)
      reasons.add(verdict.refusal.reason)
    } else if (verdict.plan === plan) return
    // Walks take edges from the end, so those that stay in the state come first.
    const edges = waiting.get(edge.from) ?? []
    waiting.set(edge.from, edge.to === edge.from ? [...edges, edge] : [edge, ...edges])
  })
  return { vertices, waiting, refusals: kinds.size, reasons }
}

/** A further goal has other ids than the graph knows, so a walk ends with it. */
const endsWalk = ({ from, event }) => event.type === 'create' && from.state.plan.goals.length > 0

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
    if (vertex.via && !this.#logs.has(vertex)) await this.walk([vertex.via])
    return this.#logs.get(vertex) ?? []
  }

  /** Replays the log of the first edge's state in a fork, and takes the edges from there. */
  async walk(edges) {
    const { witness } = this
    const [{ from }] = edges
    const chat = await witness.fork(await this.#logTo(from))
    const played = eventsTo(from)
    try {
      await witness.verifyTree(chat)
      for (const edge of edges) {
        played.push(edge.event)
        await this.#play(chat, edge.event)
        await witness.verifyTree(chat)
        assert.equal(keyOfPlan(witness.refereeOf(chat).plan, this.#bound), edge.to.key)
        if (edge === edges[0] && edge === edge.to.via) this.#logs.set(edge.to, chat.session.events)
      }
    } catch (error) {
      throw failure(error, played.map(showMove), edges.length > 1 ? 'The walk that shows it' : undefined)
    } finally {
      await witness.close(chat)
    }
  }
}

/** Takes every accepted transition, and each kind of refusal, in walks that follow untaken edges as far as they go. */
export async function tourOnHost(bound: Bound) {
  const { vertices, waiting, refusals, reasons } = edgesToDrive(bound)
  const tour = new Tour(bound)
  await tour.witness.host.boot()
  let [walks, transitions] = [0, 0]
  try {
    for (const vertex of vertices) {
      while (waiting.get(vertex)?.length) {
        const edges: Edge<unknown, unknown>[] = []
        for (let edge = waiting.get(vertex)!.pop(); edge;) {
          edges.push(edge)
          edge = endsWalk(edge) ? undefined : waiting.get(edge.to)?.pop()
        }
        await tour.walk(edges).catch(async (error) => {
          // A walk is longer than it needs to be, so its edges are tried again, each after its shortest path.
          for (const edge of edges) await tour.walk([edge])
          throw error
        })
        walks += 1
        transitions += edges.length
      }
    }
  } finally {
    await tour.witness.host.close()
  }
  const { requests } = tour.witness
  const counts = { states: vertices.length, 'accepted moves': transitions - refusals, refusals, walks, requests }
  return { covered: figures(counts), reasons: [...reasons].toSorted() }
}
