/** A loopback server that speaks DeepSeek's chat API, plays a script, and refuses what DeepSeek would refuse. */

import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Reply, Turn } from './script.ts'
import { faultOf, tokensOf, type WireMessage, type WireRequest } from './wire.ts'

export class ModelServer {
  /** The conversations' requests. Those for a title or a compaction summary are left out. */
  readonly requests: WireRequest[] = []
  /** The messages that answered them. */
  readonly answers: WireMessage[] = []
  /** Why requests were refused, and what a script threw. */
  readonly faults: string[] = []
  #script: Iterator<Turn> = [].values()
  readonly #server = createServer((incoming, response) => {
    this.#answer(incoming, response).catch((error: unknown) => {
      if (incoming.complete) this.faults.push(String(error))
      refuse(response, String(error))
    })
  })

  static async start(script: Iterable<Turn> = []): Promise<ModelServer> {
    const model = new ModelServer()
    model.play(script)
    await once(model.#server.listen(0, '127.0.0.1'), 'listening')
    return model
  }

  /** Points every address that dsh may call at this server. */
  get env(): NodeJS.ProcessEnv {
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
    return {
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
      DSH_TELEMETRY_OTLP_URL: url,
    }
  }

  /** Sets the next replies, whichever session asks. When the script runs out, the answer is "ok". */
  play(script: Iterable<Turn>): void {
    this.#script = script[Symbol.iterator]()
  }

  async close(): Promise<void> {
    this.#server.close().closeAllConnections()
    await once(this.#server, 'close')
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.url !== '/chat/completions') return void response.writeHead(404).end()
    const sessionId = String(incoming.headers['x-deepseek-harness-session-id'])
    const request = { ...((await json(incoming)) as WireRequest), sessionId }
    const fault = faultOf(request)
    if (fault) throw new Error(fault)
    if (incoming.headers['x-deepseek-harness-compact']) return stream(response, request, plain('Summary so far.'))
    if (!request.tools) return stream(response, request, plain('Scripted session'))
    this.requests.push(request)
    const turn: Turn = this.#script.next().value ?? { text: 'ok' }
    const reply = typeof turn === 'function' ? await turn(request) : turn
    if (reply.error) return refuse(response, reply.error)
    const message = messageOf(reply)
    this.answers.push(message)
    stream(response, request, message, reply.truncated)
  }
}

const plain = (content: string): WireMessage => ({ role: 'assistant', content })

/** In thinking mode a message with calls always has reasoning. */
function messageOf({ text = '', calls = [], reasoning = calls.length > 0 ? 'Next call.' : '' }: Reply): WireMessage {
  const tool_calls = calls.map(({ name, args }) => ({
    id: `call-${crypto.randomUUID().slice(0, 13)}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }))
  return { ...plain(text), ...(reasoning && { reasoning_content: reasoning }), ...(calls.length > 0 && { tool_calls }) }
}

function stream(response: ServerResponse, request: WireRequest, message: WireMessage, truncated = false): void {
  const { content, reasoning_content, tool_calls = [] } = message
  const deltas = [
    { role: 'assistant', reasoning_content },
    { content },
    ...tool_calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })),
  ]
  const finish_reason = truncated ? 'length' : tool_calls.length > 0 ? 'tool_calls' : 'stop'
  const usage = {
    prompt_tokens: tokensOf(request),
    completion_tokens: tokensOf({ messages: [message] }),
  }
  const chunks = [...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason }], usage }]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end([...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''))
}

function refuse(response: ServerResponse, message: string): void {
  response.writeHead(400, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error: { message, type: 'invalid_request_error' } }))
}
