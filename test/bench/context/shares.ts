/** Says what the input tokens of a request are spent on. */

import { labelOf } from '../../../src/host/note.ts'
import { TOOLS } from '../../../src/protocol/contract.ts'
import { CHARS_PER_TOKEN, headerOf, type Ledger } from './ledger.ts'
import { FIXED_PREFIX } from './replay.ts'

const RECENT_RESPONSES = 6

const PARTS = {
  fixed: 'The fixed system prompt',
  own: "The plugin's section and schemas",
  words: "Messages to the model, and the model's answers",
  early: 'Work in requests made before any plan',
  recent: 'The last six responses, with their results',
  outline: "The open goal's outline",
  files: 'Older reads and writes: in use, or waiting for a trim',
  older: 'Other older work, waiting for a trim',
  notes: 'Summaries, stubs and digests',
}

/** Adds up one session's requests. */
export class Shares {
  readonly tokens = new Map<string, number>(Object.values(PARTS).map((part) => [part, 0]))
  /** The request in which each response was first seen. */
  readonly #since = new Map<string, number>()
  #planned = false

  count(request, ledger: Ledger): void {
    this.#add(PARTS.fixed, FIXED_PREFIX / CHARS_PER_TOKEN)
    this.#add(PARTS.own, (headerOf(request).length - FIXED_PREFIX) / CHARS_PER_TOKEN)
    let part = PARTS.words
    for (const message of request.messages) {
      // A tool result counts with its response.
      if (message.role === 'assistant') part = this.#partOf(message, ledger.bills.length)
      else if (message.content[0].type !== 'tool-result') part = labelOf(message) ? PARTS.notes : PARTS.words
      this.#add(part, ledger.pieceOf(message).tokens)
    }
  }

  #partOf({ id, content }, request: number): string {
    const tools = content.flatMap(({ name }) => name ?? [])
    if (!this.#since.has(id)) this.#since.set(id, request)
    this.#planned ||= tools.includes(TOOLS.create)
    if (tools.length === 0) return PARTS.words
    if (!this.#planned) return PARTS.early
    if (request - this.#since.get(id)! < RECENT_RESPONSES) return PARTS.recent
    if (tools.includes(TOOLS.create) || tools.includes(TOOLS.plan)) return PARTS.outline
    return tools.includes('read') || tools.includes('write') ? PARTS.files : PARTS.older
  }

  #add(part: string, tokens: number): void {
    this.tokens.set(part, this.tokens.get(part)! + tokens)
  }
}
