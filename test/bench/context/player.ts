/** A model that does what a trace did, and reads a file again when it must edit one that it no longer sees. */

import { fromPerson, fromPlugin, type Chat } from '../../support/chat.ts'
import type { Reply } from '../../../scripts/dsh/script.ts'
import { callMaker, filler, type SizedCall } from './filler.ts'
import { MASK } from './masking.ts'
import type { Planner } from './planners.ts'
import type { Trace, TraceCall } from './trace.ts'

/** A call that showed a file's content: in its result if it was a read, in its arguments if it was a write. */
interface Sighting {
  id: string
  call: SizedCall
}

const contentSize = ({ name, args, result }: SizedCall): number => (name === 'read' ? result! : String(args).length)

/** Whether a request still holds what a call showed. A read that the host's pruner has only shortened counts as held. */
function holds(request, { id, call }: Sighting): boolean {
  const shows = (block): boolean =>
    call.name === 'write' ? block.id === id : block.toolCallId === id && block.content[0]?.text !== MASK
  return request.messages.some((message) => message.content.some(shows))
}

export class Player {
  rereads = 0
  /** The messages that the person has sent. */
  readonly written: ReturnType<typeof fromPerson>[] = []
  /** Whether the trace has run out. The host may still ask for a last answer, which no arm is billed for. */
  finished = false
  readonly #records: Trace['records']
  readonly #planner: Planner
  readonly #make: (call: TraceCall) => SizedCall
  readonly #calls = new Map<string, SizedCall>()
  readonly #sightings = new Map<string, Sighting[]>()
  /** The files that were read again for the coming step. */
  readonly #refreshed = new Set<string>()
  #sent: SizedCall[] = []
  #next = 0

  constructor(trace: Trace, planner: Planner) {
    this.#records = trace.records
    this.#planner = planner
    this.#make = callMaker(trace)
  }

  /** Plays the whole trace, turn by turn. */
  async play(chat: Chat): Promise<void> {
    const turn = { value: (request) => this.#reply(request, chat) }
    chat.script({ [Symbol.iterator]: () => ({ next: () => turn }) })
    while (this.#next < this.#records.length) {
      const messages = this.#personWrites()
      const last = messages.pop() ?? fromPlugin('A background job has finished.')
      for (const message of messages) chat.agent.inject(message)
      chat.agent.followup(last)
      await chat.agent.whenIdle()
      const ending = chat.logged('turn/end').at(-1).data.reason
      if (ending.kind !== 'completed') throw new Error(`A turn did not complete: ${JSON.stringify(ending)}`)
    }
  }

  /** Learns the ids that the latest reply's calls were given. */
  answered(blocks): void {
    for (const [index, { id }] of blocks.filter(({ type }) => type === 'tool-call').entries()) {
      const call = this.#sent[index]
      this.#calls.set(id, call)
      if (call.file && call.name !== 'edit' && !call.error)
        this.#sightings.set(call.file, [...(this.#sightings.get(call.file) ?? []), { id, call }])
    }
  }

  /** Runs a work tool. */
  run(callId: string): string {
    const { result = 0, error } = this.#calls.get(callId)!
    if (error) throw new Error(filler(Math.max(1, result - 'Error: '.length)))
    return filler(result)
  }

  #personWrites() {
    const from = this.written.length
    for (let record; (record = this.#records[this.#next])?.t === 'user'; this.#next += 1)
      this.written.push(fromPerson(filler(Math.max(1, record.chars), `${this.#next}`)))
    return this.written.slice(from)
  }

  #reply(request, chat: Chat): Reply {
    const extra = this.#planner.owed() ?? this.#reread(request)
    const reply = extra ? { calls: extra } : this.#step()
    this.#sent = reply.calls ?? []
    if (this.#sent.length > 0) for (const message of this.#personWrites()) chat.agent.steer(message)
    return reply
  }

  #reread(request): SizedCall[] | undefined {
    const step = this.#records[this.#next]
    for (const { tool, file } of step?.t === 'step' ? step.calls : []) {
      const sightings = this.#sightings.get(file!)
      if (tool !== 'edit' || !sightings || this.#refreshed.has(file!)) continue
      if (sightings.some((sighting) => holds(request, sighting))) continue
      this.rereads += 1
      this.#refreshed.add(file!)
      const result = Math.max(...sightings.map(({ call }) => contentSize(call)))
      return [this.#make({ tool: 'read', file, args: 0, result })]
    }
    return undefined
  }

  #step(): Reply {
    const [step, todo] = this.#records.slice(this.#next, this.#next + 2)
    if (step?.t !== 'step') {
      this.finished = true
      return { text: 'ok' }
    }
    this.#next += todo?.t === 'todo' ? 2 : 1
    this.#refreshed.clear()
    const calls = [...step.calls.map(this.#make), ...(todo?.t === 'todo' ? this.#planner.write(todo.items) : [])]
    const text = filler(calls.length > 0 ? step.text : Math.max(1, step.text))
    return { text, reasoning: filler(step.reasoning), calls }
  }
}
