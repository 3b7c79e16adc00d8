/** Counts the requests that a model is sent, as a provider would bill them. It shares no code with the plugin's meter. */

import { PrefixCache, type Piece } from './cache.ts'

export const CHARS_PER_TOKEN = 4
const CHARS_PER_MESSAGE = 16

/** Prices of a cache hit, a miss and an output token. */
export const PRICES = {
  tenToOne: { hit: 0.1, miss: 1, output: 5 },
  flash: { hit: 0.003, miss: 0.15, output: 0.6 },
}

/** One request, in tokens. `hit` is the cached part of `input`. */
export interface Bill {
  input: number
  hit: number
  output: number
  /** Whether the host's summariser made the request. */
  auxiliary: boolean
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export const costOf = (bills: readonly Bill[], prices: typeof PRICES.flash): number =>
  sum(bills.map(({ input, hit, output }) => hit * prices.hit + (input - hit) * prices.miss + output * prices.output))

function wordsOf(block): string {
  if (block.type === 'tool-call') return block.name + block.arguments
  return block.type === 'tool-result' ? block.content.map(wordsOf).join('') : block.text
}

export const headerOf = (request): string => (request.system ?? '') + JSON.stringify(request.tools ?? [])

export class Ledger {
  readonly bills: Bill[] = []
  /** How many requests held half a character. */
  illFormed = 0
  readonly #broken = new Set<unknown>()
  readonly #cache = new PrefixCache()
  readonly #keys = new Map<string, number>()
  readonly #pieces = new WeakMap<object, Piece>()

  /** Bills a request, with the content blocks of its answer. */
  record(request, answer): void {
    const header = headerOf(request)
    const input = [this.#piece(header, header.length), ...request.messages.map((message) => this.pieceOf(message))]
    const output = this.pieceOf({ role: 'assistant', content: answer })
    if (this.#broken.size > 0 && input.some(({ key }) => this.#broken.has(key))) this.illFormed += 1
    this.bills.push({
      input: sum(input.map(({ tokens }) => tokens)),
      hit: this.#cache.serve(input, output),
      output: output.tokens,
      auxiliary: Boolean(request.purpose),
    })
  }

  pieceOf({ role, content }): Piece {
    let piece = this.#pieces.get(content)
    if (!piece) {
      const words = content.map(wordsOf).join('')
      const callIds = content.map((block) => block.id ?? block.toolCallId)
      piece = this.#piece(`${role} ${callIds} ${words}`, words.length + CHARS_PER_MESSAGE)
      if (!words.isWellFormed()) this.#broken.add(piece.key)
      this.#pieces.set(content, piece)
    }
    return piece
  }

  #piece(identity: string, chars: number): Piece {
    if (!this.#keys.has(identity)) this.#keys.set(identity, this.#keys.size)
    return { key: this.#keys.get(identity), tokens: chars / CHARS_PER_TOKEN }
  }
}
