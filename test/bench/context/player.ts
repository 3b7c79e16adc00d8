/** A model that does what a recorded one did, after a detour for whatever it no longer sees. */

import { fromPerson, fromPlugin, type Chat } from '../../support/chat.ts'
import { messageText } from '../../support/requests.ts'
import type { Reply, ScriptedCall } from '../../../scripts/dsh/script.ts'
import type { Detours } from './detours.ts'
import type { Planner } from './planners.ts'
import type { RecordedCall, Recording } from './recording.ts'

export class Player {
  /** The messages that the person has sent. */
  readonly written: ReturnType<typeof fromPerson>[] = []
  /** Whether the recording has run out. The host may still ask for a last answer, which no arm is billed for. */
  finished = false
  /** The ids of the moves that were refused for a failure beside them, and sent again. */
  readonly resent = new Set<string>()
  readonly #records: Recording['records']
  readonly #planner: Planner
  readonly #detours: Detours
  /** The calls of the latest reply, and the same by the ids that they were given. */
  #sent: ScriptedCall[] = []
  #calls = new Map<string, ScriptedCall>()
  #next = 0

  constructor({ records }: Recording, planner: Planner, detours: Detours) {
    this.#records = records
    this.#planner = planner
    this.#detours = detours
  }

  /** Plays the whole recording, turn by turn. `atEnd` runs once, after the last request that is billed. */
  async play(chat: Chat, atEnd: () => Promise<void>): Promise<void> {
    const replies = this.#replies()
    replies.next()
    const reply = async (request): Promise<Reply> => {
      const { value } = replies.next(request)
      this.#sent = value?.calls ?? []
      if (this.#sent.length > 0) for (const message of this.#personWrites()) chat.agent.steer(message)
      if (!value) await finish()
      return value ?? { text: 'ok' }
    }
    const finish = async (): Promise<void> => {
      if (!this.finished) await atEnd()
      this.finished = true
    }
    chat.script({ [Symbol.iterator]: () => ({ next: () => ({ value: reply }) }) })
    while (this.#next < this.#records.length) {
      const messages = this.#personWrites()
      const last = messages.pop() ?? fromPlugin('A background job has finished.')
      for (const message of messages) chat.agent.inject(message)
      chat.agent.followup(last)
      await chat.agent.whenIdle()
      const ending = chat.session.events.findLast(({ type }) => type === 'turn/end').data.reason
      if (ending.kind !== 'completed') throw new Error(`A turn did not complete: ${JSON.stringify(ending)}`)
    }
    await finish()
  }

  /** Learns the ids that the latest reply's calls were given. */
  answered(blocks): void {
    const ids = blocks.filter(({ type }) => type === 'tool-call').map(({ id }) => id)
    this.#calls = new Map(ids.map((id, index) => [id, this.#sent[index]]))
  }

  /** Runs a work tool. */
  run(callId: string): string {
    const { result, throws } = this.#calls.get(callId) as RecordedCall
    if (throws) throw new Error(result)
    return result
  }

  #personWrites() {
    const from = this.written.length
    for (let record; (record = this.#records[this.#next])?.t === 'user'; this.#next += 1)
      this.written.push(fromPerson(record.text || '.'))
    return this.written.slice(from)
  }

  /** The latest reply's moves from the first that was refused because work had failed. */
  #toResend({ messages }): ScriptedCall[] {
    const refused = messages.find(
      (message) =>
        this.#calls.has(message.content[0]?.toolCallId) &&
        messageText(message).startsWith('Error: Refused (work-failed)'),
    )
    if (!refused) return []
    const ids = [...this.#calls.keys()]
    const from = ids.indexOf(refused.content[0].toolCallId)
    for (const id of ids.slice(from)) this.resent.add(id)
    return this.#sent.slice(from)
  }

  /** Is given each request, and yields the reply. */
  *#replies(): Generator<Reply, undefined> {
    let request = yield {}
    for (let number = 1; ; number += 1) {
      const owed = this.#planner.owed()
      if (owed) request = yield { calls: owed }
      const step = this.#records[this.#next]
      if (step?.t !== 'step') return
      const detours = this.#detours.before(step, number, request)
      for (let detour = detours.next(); !detour.done; detour = detours.next(request))
        request = yield { calls: detour.value }
      this.#next += 1
      const calls = [...step.calls, ...(step.todo ? this.#planner.write(step.todo) : [])]
      request = yield { text: step.text || (calls.length > 0 ? '' : '.'), reasoning: step.reasoning, calls }
      const moves = this.#toResend(request)
      if (moves.length > 0) request = yield { calls: moves }
    }
  }
}
