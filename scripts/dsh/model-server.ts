/** A loopback server that speaks both of DeepSeek's APIs, plays a script, and refuses what DeepSeek would refuse. */

import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { chatApi } from './chat-api.ts'
import { messagesApi } from './messages-api.ts'
import type { Reply, Turn } from './script.ts'
import { faultOf, tokensOf, type Api, type WireMessage, type WireRequest } from './wire.ts'

const APIS = { '/chat/completions': chatApi, '/v1/messages': messagesApi }

export class ModelServer {
  /** The conversations' requests. Those for a title or a compaction summary are left out. */
  readonly requests: WireRequest[] = []
  /** The messages that answered them. */
  readonly answers: WireMessage[] = []
  /** Why requests were refused, and what a script threw. */
  readonly faults: string[] = []
  /** Answers the requests of DSH's automatic review, which are left out of `requests` too. */
  review = (_request: WireRequest): object => ({ risk: 'low', decision: 'allow' })
  #script: Iterator<Turn> = [].values()
  readonly #server = createServer((incoming, response) => {
    this.#answer(incoming, response).catch((error: unknown) => {
      if (incoming.complete) this.faults.push(String(error))
      refuse(response, String(error))
    })
  }).on('connect', ({ url }, socket) => {
    // As the HTTPS proxy of a dsh, it lets nothing through.
    this.faults.push(`dsh tried to reach ${url}`)
    socket.destroy()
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
    const api: Api | undefined = APIS[incoming.url ?? '']
    if (!api) return void response.writeHead(404).end()
    const sessionId = String(incoming.headers['x-deepseek-harness-session-id'])
    const request = { ...api.read(await json(incoming)), sessionId }
    const fault = faultOf(request)
    if (fault) throw new Error(fault)
    function stream(message: WireMessage, truncated = false): void {
      const outcome = { truncated, input: tokensOf(request), output: tokensOf({ messages: [message] }) }
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(api!.stream(message, outcome))
    }
    if (incoming.headers['x-deepseek-harness-compact']) return stream(plain('Summary so far.'))
    if (request.messages[0]?.content.startsWith('REVIEW_POLICY'))
      return stream(plain(JSON.stringify(this.review(request))))
    if (!request.tools) return stream(plain('Scripted session'))
    this.requests.push(request)
    const turn: Turn = this.#script.next().value ?? { text: 'ok' }
    const reply = typeof turn === 'function' ? await turn(request) : turn
    if (reply.error) return refuse(response, reply.error, reply.error === 'SERVER' ? 500 : 400)
    const message = messageOf(reply)
    this.answers.push(message)
    stream(message, reply.truncated)
  }
}

const plain = (content: string): WireMessage => ({ role: 'assistant', content })

/** In thinking mode a message with calls always has reasoning. */
function messageOf({ text = '', calls = [], reasoning = calls.length > 0 ? 'Next call.' : '' }: Reply): WireMessage {
  const tool_calls = calls.map(({ name, args, id = `call-${crypto.randomUUID().slice(0, 13)}` }) => ({
    id,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }))
  return { ...plain(text), ...(reasoning && { reasoning_content: reasoning }), ...(calls.length > 0 && { tool_calls }) }
}

function refuse(response: ServerResponse, message: string, status = 400): void {
  response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error: { message, type: status === 400 ? 'invalid_request_error' : 'api_error' } }))
}
