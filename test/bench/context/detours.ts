/** The extra requests with which a replayed model gets back what its next step needs and it no longer sees. */

import { recall, type ScriptedCall } from '../../../scripts/dsh/script.ts'
import type { RecordedCall, Step } from './recording.ts'
import { shows, wordsOfCall } from './sight.ts'

const RECALLED_NAMES = 10
const REPEATED_CALLS = 3
const MAX_QUERY = 500

/** A file's lines, or a name, that a step lacked. */
export interface Lack {
  kind: 'lines' | 'name'
  /** The file, or the name. */
  what: string
  /** The tool of the latest call that showed it, and how many responses ago that was. */
  source?: { tool: string; age: number }
}

/** One extra request. */
export interface Detour {
  /** The recorded response that it came before, from 1. */
  step: number
  by: ('re-read' | 'recall' | 'repeat')[]
  lacks: Lack[]
}

const isOn = (path: unknown) => (call: RecordedCall) => call.args.file_path === path && !call.error

export class Detours {
  readonly made: Detour[] = []
  /** The recorded calls so far, each with the step that made it. */
  readonly #past: (RecordedCall & { step: number })[] = []
  readonly #canRecall: boolean

  constructor(canRecall: boolean) {
    this.#canRecall = canRecall
  }

  /** Yields the calls of each detour that a step needs, and is given the request that follows. */
  *before(step: Step, number: number, request): Generator<ScriptedCall[], void, unknown> {
    const edits = step.calls.filter(({ lines }) => lines?.some((line) => !shows(request, line)))
    const names = (step.needs ?? []).filter(({ name }) => !shows(request, name))
    const sourceOf = (call) => call && { tool: call.name, age: number - call.step }
    const lacks: Lack[] = [
      ...edits.map(({ args, lines }) => {
        const line = lines!.find((each) => !shows(request, each))!
        const call = this.#past.filter(isOn(args.file_path)).findLast((each) => wordsOfCall(each).includes(line))
        return { kind: 'lines' as const, what: String(args.file_path), source: sourceOf(call) }
      }),
      ...names.map(({ name, call }) => ({ kind: 'name' as const, what: name, source: sourceOf(this.#call(call)) })),
    ]
    const charge = (ways: Partial<Record<Detour['by'][number], ScriptedCall[]>>): ScriptedCall[][] => {
      const by = Object.keys(ways).filter((way) => ways[way].length > 0) as Detour['by']
      if (by.length > 0) this.made.push({ step: number, by, lacks })
      return by.length > 0 ? [Object.values(ways).flat()] : []
    }

    const rereads = this.#rereads(edits)
    const unmet = names.filter(({ name }) => !rereads.some(({ result }) => result.includes(name)))
    const repeats = this.#repeats(unmet)
    if (this.#canRecall && unmet.length > 0) {
      const asked = unmet.slice(0, RECALLED_NAMES).map(({ name }) => name)
      const query = asked.join(' ').slice(0, MAX_QUERY)
      const [calls] = charge({ 're-read': rereads, recall: recall({ query }).calls })
      const { messages } = (yield calls) as typeof request
      const replies = { messages: messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1) }
      if (!asked.some((name) => shows(replies, name))) for (const more of charge({ repeat: repeats })) yield more
    } else for (const calls of charge({ 're-read': rereads, repeat: repeats })) yield calls
    this.#past.push(...step.calls.map((call) => ({ ...call, step: number })))
  }

  #call(number: number | null) {
    return number === null ? undefined : this.#past[number - 1]
  }

  /** For each file, its latest read again, with the lines that the edits need. */
  #rereads(edits: RecordedCall[]): RecordedCall[] {
    return [...Map.groupBy(edits, ({ args }) => args.file_path)].map(([path, own]) => {
      const latest = (tool: string) => this.#past.filter(isOn(path)).findLast(({ name }) => name === tool)
      // A file that the model wrote and never read is read as it was written.
      const { args = { file_path: path }, result = (latest('write')?.args.content as string) ?? '' } =
        latest('read') ?? {}
      const lines = own.flatMap((edit) => edit.lines!).filter((line) => !result.includes(line))
      return { name: 'read', args, result: [result, ...lines].join('\n') }
    })
  }

  #repeats(names: NonNullable<Step['needs']>): RecordedCall[] {
    return [...new Set(names.flatMap(({ call }) => this.#call(call) ?? []))].slice(0, REPEATED_CALLS)
  }
}
