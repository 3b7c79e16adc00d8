/** A model that plays a script, and refuses unpaired calls and results as a provider does. */

import { LlmAdapter } from '@deepseek-ai/dsh-llm'
import { pairingFault } from '../../scripts/dsh/pairing.ts'
import type { Reply, Turn } from '../../scripts/dsh/script.ts'

export class ScriptedModel extends LlmAdapter {
  /** Every request, the summariser's too, unless `onRequest` is replaced. */
  requests = []
  /** Why requests were refused. */
  faults: string[] = []
  contextWindow = 1_000_000
  /** What the host's summariser is told. */
  summary = 'The conversation so far, summarised.'
  /** Sees each request with the content blocks of its answer. */
  onAnswer = (_request, _blocks): void => {}
  onRequest = (request): void => void this.requests.push(request)
  #scripts = new Map<string, Iterator<Turn>>()

  /** Sets what a session's model replies next. When the script runs out, it answers "ok". */
  play(sessionId, script: Iterable<Turn>) {
    this.#scripts.set(sessionId, script[Symbol.iterator]())
  }

  override async resolveModel(provider, id) {
    return { provider, id, name: id, context: { contextWindow: this.contextWindow } }
  }

  async #replyTo(request): Promise<Reply> {
    const fault = pairingFault(request.messages)
    if (fault) this.faults.push(fault)
    if (fault) return { error: 'INVALID_REQUEST' }
    if (request.purpose) return { text: this.summary }
    const turn = this.#scripts.get(request.sessionId)?.next().value ?? { text: 'ok' }
    return typeof turn === 'function' ? turn(request) : turn
  }

  async *stream(request) {
    this.onRequest(request)
    const { text, reasoning, calls = [], truncated, error } = await this.#replyTo(request)
    const chunks = []
    const blocks = [
      ...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []),
      ...(text ? [{ type: 'text', text }] : []),
      ...calls.map(({ name, args }) => ({
        type: 'tool-call',
        id: `call-${crypto.randomUUID().slice(0, 13)}`,
        name,
        arguments: typeof args === 'string' ? args : JSON.stringify(args),
      })),
    ]
    for (const [index, block] of blocks.entries()) {
      chunks.push({ type: 'block-start', index, blockType: block.type }, { type: 'block-end', index, block })
    }
    const kind = truncated ? 'max-tokens' : calls.length > 0 ? 'tool-calls' : 'stop'
    const reason = error ? { kind: 'error', failure: { code: error, message: error } } : { kind }
    this.onAnswer(request, blocks)
    yield* [...chunks, { type: 'finish', reason }]
  }
}
