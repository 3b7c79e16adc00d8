/**
 * Follows a session's log by the rules of a plan, and checks each call and command against them: what was accepted,
 * what was refused and why, and what the gate let through. It shares no code with the plugin.
 */

import assert from 'node:assert/strict'
import { messageText } from '../../support/requests.ts'
import { judge } from './judge.ts'
import * as rules from './plan.ts'

/** Tests put a unique mark in each work reply, result and reason, to find it in a request. */
export const marksIn = (text: string): string[] => text.match(/<<\w+>>/g) ?? []

/** A check fails if the `done` that runs it gives this result. */
export const BROKEN = 'It is broken.'

/** One response with its results. */
export interface Group {
  messageId: string
  owner: string
  /** Counts the session's responses from 1. */
  position: number
  /** The marks in its work replies. */
  work: string[]
  /** Whether a summary says all that its replies said: they are the plugin's, and none is a refusal or a recall. */
  restated: boolean
  /** The closed node whose fold must have taken it. */
  foldedBy?: string
}

const draftOf = ({ steps, ...wording }) => ({ ...wording, children: steps })

const MOVE_OF_CALL = {
  tree_task_create: ({ tasks, ...goal }) => ({ type: 'create', goal: { ...goal, children: tasks.map(draftOf) } }),
  tree_task_plan: ({ parentId, children, before }) => ({
    type: 'plan',
    id: parentId,
    children: children.map(draftOf),
    before,
  }),
  tree_task_update: ({ id, before, waitsFor, ...wording }) => ({ type: 'update', id, wording, before, waitsFor }),
  tree_task_start: ({ id, reason = '' }) => ({ type: 'start', id, reason }),
  tree_task_done: ({ id, result }) => ({ type: 'done', id, result }),
  tree_task_drop: ({ id, reason = '' }) => ({ type: 'drop', id, reason }),
}

const ownerIn = (plan): string =>
  (rules.currentOf(plan) ?? plan.goals.find(rules.isOpen))?.id ?? `g${plan.goals.length + 1}`

export class Referee {
  plan = rules.noPlan
  responses = 0
  readonly groups: Group[] = []
  /** The group that closed each node, or `null` where the person did. */
  readonly closedIn = new Map<string, Group | null>()
  /** The group that made the latest goal, or `null` if the person imported it. */
  createdIn: Group | null = null
  /** The nodes that the person closed between the last two steps' starts. */
  news: string[] = []
  /** Nodes that the person closed and an ancestor absorbed before the model had heard. Its summary tells of them. */
  toldLate = new Set<string>()
  /** The outcomes that a node absorbed before it was reopened. Its earlier outcome still speaks for them. */
  readonly onceAbsorbed = new Set<rules.Closed>()
  /** The person's messages that host compaction has left. */
  written: { id: string; seq: number }[] = []
  /** The marks in all that host compaction took. */
  readonly compacted = new Set<string>()
  /** How each call and command ended: `accepted`, or the reason for refusing it. */
  readonly endings: string[] = []

  readonly #imports: ReadonlyMap<string, object>
  readonly #open = new Map<string, { name: string; args; move?; expected: string }>()
  readonly #commands = new Map<string, string>()
  #owed: string[] = []
  /** The node that was current as the step started, and the one that calls count for now. */
  #owner = ''
  #workingOn = ''
  /** The nodes for which work was refused in this step. */
  readonly #failedFor = new Set<string>()
  /** The position of the response with which each goal was planned. */
  readonly #plannedAt = new Map<string, number>()
  #hasAnswered = false
  #cursor = 0

  /** `imports` has the plan in each file that the person may import. */
  constructor(imports = new Map()) {
    this.#imports = imports
  }

  catchUp(events) {
    while (this.#cursor < events.length) this.#take(events[this.#cursor++], events)
    return this
  }

  #take({ type, seq, data, surfaceOp, sourceEventSeqs }, events) {
    switch (type) {
      case 'step/start':
        return this.#startStep()
      case 'turn/end':
        return this.#endTurn(data.reason)
      case 'assistant/message': {
        const position = ++this.responses
        this.#hasAnswered = !data.message.content.some((block) => block.type === 'tool-call')
        return this.groups.push({
          messageId: data.message.id,
          owner: this.#owner,
          position,
          work: [],
          restated: true,
        })
      }
      case 'tool/call':
        return this.#startCall(data.callId, data.name, JSON.parse(data.arguments))
      case 'tool/code-dispatch-start':
        return this.#startCall(data.subCallId, data.name, data.arguments)
      case 'tool/code-dispatch':
        return this.#endCall(data.subCallId, data.isError, messageText(data))
      case 'tool/result': {
        if (surfaceOp !== 'append') return this.#compact(sourceEventSeqs, events, data)
        const [{ toolCallId, isError }] = data.message.content
        const text = messageText(data.message)
        this.groups.at(-1)!.work.push(...marksIn(text).filter((mark) => mark.startsWith('<<w')))
        return this.#endCall(toolCallId, isError, text)
      }
      case 'user/message':
        if (data.source.kind !== 'user') return
        this.plan = judge(this.plan, { type: 'waiveGate' }).plan
        return this.written.push({ id: data.id, seq })
      case 'command/run':
        return this.#commands.set(data.commandId, data.args ?? '')
      case 'command/done':
        return this.#endCommand(this.#commands.get(data.commandId), data)
      case 'compaction/summary':
        this.written = this.written.filter((message) => !data.shadowedSeqs.includes(message.seq))
        return this.#compact(data.shadowedSeqs, events)
    }
  }

  /** The host has put a summary, or a pruned result, in the place of these events. */
  #compact(seqs, events, kept = {}) {
    const left = marksIn(JSON.stringify(kept))
    for (const mark of marksIn(JSON.stringify(seqs.map((seq) => events[seq].data))))
      if (!left.includes(mark)) this.compacted.add(mark)
  }

  /** Closed nodes' work is folded by now, except for results that the model has not seen. */
  #startStep() {
    for (const id of this.#owed.toReversed()) {
      for (const group of this.groups) {
        const seen = group.position < this.responses || group.restated
        // The exploration before a dropped goal is left to trimming.
        const isLeft =
          group.position < (this.#plannedAt.get(id) ?? 0) && rules.lineTo(this.plan, id)[0].closed?.as === 'dropped'
        if (seen && !isLeft && rules.isUnder(group.owner, id)) group.foldedBy ??= id
      }
    }
    this.news = this.#owed.filter((id) => this.closedIn.get(id) === null)
    for (const id of this.news) {
      const above = rules.lineTo(this.plan, id).slice(0, -1)
      if (above.some((item) => item.closed?.as === 'done')) this.toldLate.add(id)
    }
    this.#owed = []
    this.#failedFor.clear()
    this.#owner = this.#workingOn = ownerIn(this.plan)
  }

  /** A request that was answered without a plan is no part of the next goal. */
  #endTurn({ kind, reason }) {
    if (!this.#hasAnswered || kind === 'error' || kind === 'max-tokens' || reason?.kind === 'user') return
    for (const group of this.groups) if (group.owner === `g${this.plan.goals.length + 1}`) group.owner = 'no goal'
  }

  #startCall(callId, name, args) {
    const isOwn = name.startsWith('tree_task_')
    if (!isOwn || name === 'tree_task_recall') this.groups.at(-1)!.restated = false
    // A response belongs to the node that its last work was for.
    if (!isOwn && name !== 'run_code') this.groups.at(-1)!.owner = this.#workingOn
    const gate = rules.gateOf(this.plan)
    const passes = isOwn || name === 'run_code' || !gate
    const checkMet = !args.result?.startsWith(BROKEN)
    const move = name in MOVE_OF_CALL && { ...MOVE_OF_CALL[name](args), by: 'model', checkMet }
    const refusal = move ? judge(this.plan, move).refusal?.reason : !passes && 'checkpoint'
    if (!passes) this.#failedFor.add(this.#workingOn)
    const isHasty = move.type === 'done' && this.#failedFor.has(move.id) && (!refusal || refusal === 'check-unmet')
    this.#open.set(callId, { name, args, move, expected: isHasty ? 'work-failed' : refusal || 'accepted' })
  }

  #endCall(callId, failed, text) {
    const { name, args, move, expected } = this.#open.get(callId)!
    if (failed) this.groups.at(-1)!.restated = false
    // Stop cuts calls short, and what was cut short did not happen.
    if (failed && /abort/i.test(text)) return
    // The model may not have been shown the check of a node that became current within its response.
    if (failed && /had not been shown/.test(text) && args.id !== this.#owner) return
    const ending = failed ? (/^Error: Refused \(([\w-]+)\)/.exec(text)?.[1] ?? text) : 'accepted'
    assert.equal(ending, expected, `${name} ${JSON.stringify(args)} ended as "${ending}", not as "${expected}".`)
    this.endings.push(ending)
    if (failed) return
    if (move) this.#commit(move, this.groups.at(-1)!)
  }

  #moveOfCommand(line: string) {
    const [, verb, id, text] = /^\s*(\S*) ?(\S*) ?(.*)$/s.exec(line)!
    const goal = this.plan.goals.find(rules.isOpen)
    if (verb === 'done') return { type: 'done', id, result: text.trim() }
    if (verb === 'drop') return { type: 'drop', id, reason: text.trim() }
    if (verb === 'start') return { type: 'start', id, reason: text.trim() }
    if (verb === 'wait') return { type: 'update', id, wording: {}, waitsFor: text }
    if (verb === 'move') return { type: 'update', id, wording: {}, before: text }
    if (verb === 'rename') return { type: 'update', id, wording: { title: text } }
    if (verb === 'add') return { type: 'plan', id, children: [{ title: text }] }
    if (verb === 'insert')
      return { type: 'plan', id: id.replace(/\.\d+$/, ''), children: [{ title: text }], before: id }
    if (verb === 'import') return { type: 'create', replace: true, goal: this.#imports.get(`${id} ${text}`.trim()) }
    return verb === 'reset' && goal && { type: 'drop', id: goal.id, reason: '' }
  }

  #endCommand(line, { kind, text }) {
    const asked = this.#moveOfCommand(line)
    const move = asked && { ...asked, by: 'person' }
    const refusal = move && judge(this.plan, move).refusal?.reason
    assert.equal(kind, refusal ? 'error' : 'success', `/task-tree${line} should end as "${refusal}", and said: ${text}`)
    this.endings.push(refusal || 'accepted')
    if (move && !refusal) this.#commit(move, null)
  }

  #commit(move, group: Group | null) {
    const { plan } = judge(this.plan, move)
    const top = rules.closedBetween(this.plan.goals, plan.goals).at(-1)
    const reopened = rules.closedBetween(plan.goals, this.plan.goals)
    for (const { closed, children } of reopened.map((id) => rules.lineTo(this.plan, id).at(-1)!)) {
      const outcomes = rules.everyItem(children).map((item) => item.closed!)
      for (const outcome of outcomes)
        if (closed!.as === 'done' || outcome.as === 'dropped') this.onceAbsorbed.add(outcome)
    }
    this.#owed = this.#owed.filter((id) => !reopened.includes(id))
    if (group && ownerIn(plan) !== ownerIn(this.plan)) this.#workingOn = ownerIn(plan)
    this.plan = plan
    if (move.type === 'create') this.#plannedAt.set(plan.goals.at(-1)!.id, this.responses)
    if (move.type === 'create') this.createdIn = group
    if (move.type === 'create' && group) group.owner = plan.goals.at(-1)!.id
    if (!top) return
    this.#owed.push(top)
    this.closedIn.set(top, group)
  }
}
