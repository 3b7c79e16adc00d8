/** What the page knows of the sessions, built up from the viewer's messages. */

import { autoContinueMachine, parentOf, type RunState, type StoredState } from '../../../../machines/index.ts'
import {
  KEPT_TRANSITIONS,
  type Message,
  type NodeReport,
  type SessionReport,
  type TransitionReport,
} from '../protocol.ts'

/** The actor that runs the auto-continue machine. Every other actor is a node. */
export const LOOP = autoContinueMachine.id

/** Unloaded sessions stay in view, so that a headless run can be studied after it ends. */
const KEPT_UNLOADED = 20

export const isOnCurrentPath = ({ phase }: NodeReport): boolean => phase === 'active' || isCurrent(phase)
const isCurrent = (phase: NodeReport['phase']): boolean => phase === 'current' || phase === 'checkpoint'

export class SessionView {
  readonly number: number
  readonly subagent: boolean
  readonly nodes = new Map<string, NodeReport>()
  loaded = true
  run: RunState
  transitions: readonly TransitionReport[] = []
  /** The current node; or, while there is none, the goal in hand; or, while there is no plan, the loop. */
  focus: string = LOOP
  #actors: string[] | undefined

  constructor({ session, subagent, run }: SessionReport) {
    this.number = session
    this.subagent = subagent
    this.run = run
  }

  /** The loop, and then the nodes in the plan's order, each before its children. */
  get actors(): readonly string[] {
    if (this.#actors) return this.#actors
    const families = Map.groupBy(this.nodes.values(), ({ id }) => parentOf(id))
    const under = (parent: string): string[] =>
      (families.get(parent) ?? []).sort((a, b) => a.place - b.place).flatMap(({ id }) => [id, ...under(id)])
    return (this.#actors = [LOOP, ...under('')])
  }

  stateOf(actor: string): StoredState {
    return this.nodes.get(actor)?.state ?? this.run
  }

  take({ run, nodes, transitions }: SessionReport): void {
    const seen = this.transitions.at(-1)?.seq ?? 0
    this.run = run
    this.transitions = [...this.transitions, ...transitions.filter(({ seq }) => seq > seen)].slice(-KEPT_TRANSITIONS)
    for (const node of nodes) {
      if (this.nodes.get(node.id)?.place !== node.place) this.#actors = undefined
      this.nodes.set(node.id, node)
    }
    if (nodes.length === 0) return
    const current = this.nodes.values().find(({ phase }) => isCurrent(phase))
    this.focus = current?.id ?? this.actors.findLast((id) => !parentOf(id)) ?? LOOP
  }
}

export class Picture {
  readonly sessions = new Map<number, SessionView>()

  /** Applies a message, and gives the sessions that it spoke of, each with the nodes that it named. */
  take(message: Message): [SessionView, readonly NodeReport[]][] {
    const reports = message.type === 'picture' ? message.sessions : message.type === 'change' ? [message.report] : []
    if (message.type === 'unloaded') this.#unload(({ number }) => number === message.session)
    else if (message.type !== 'change') this.#unload(({ number }) => !reports.some(({ session }) => session === number))
    return reports.map((report) => {
      const view = this.sessions.get(report.session) ?? new SessionView(report)
      this.sessions.set(view.number, view)
      view.take(report)
      return [view, report.nodes]
    })
  }

  /** The session to show when the person has chosen none: the latest with a plan, or else the latest. */
  get latest(): SessionView | undefined {
    const all = [...this.sessions.values()]
    const own = all.filter(({ subagent }) => !subagent)
    return own.findLast(({ nodes }) => nodes.size > 0) ?? own.at(-1) ?? all.at(-1)
  }

  #unload(isGone: (view: SessionView) => boolean): void {
    const all = [...this.sessions.values()]
    const gone = all.filter((view) => view.loaded && isGone(view))
    for (const view of gone) view.loaded = false
    // Subagents come and go by the dozen, and must not push out the sessions that a person ran.
    const unloaded = all.filter(({ loaded }) => !loaded).sort((a, b) => Number(b.subagent) - Number(a.subagent))
    for (const { number } of unloaded.slice(0, -KEPT_UNLOADED)) this.sessions.delete(number)
  }
}
