/** A loopback relay between one dsh and the provider. It alone has the key, counts every request, and keeps the budget. */

import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { namesHiddenFiles } from './jobs.ts'
import { added, costOf, NO_USAGE, usageOf, type Usage } from './usage.ts'

export interface Account {
  readonly url: string
  readonly key: string
  readonly prices: Usage
  /** The dollars that may still be spent. */
  readonly budget: number
}

/** Why a run was ended early. With `all`, no other run can go better. */
export interface Halt {
  readonly reason: string
  readonly all: boolean
}

/** About three times what a job needs, so that a model in a loop does not spend the budget of the other runs. */
const MAX_REQUESTS = 200
const PATHS = ['/chat/completions', '/v1/messages']
const PASSED_ON = /^(accept|content-type|user-agent|anthropic-.*|x-deepseek-.*)$/
const ACCOUNT_REFUSED = [401, 402, 403]

export class Meter {
  /** All that the provider answered, also for titles, compaction and subagents. */
  requests = 0
  usage = NO_USAGE
  halt?: Halt
  readonly #account: Account
  readonly #server = createServer((incoming, response) => {
    this.#relay(incoming, response).catch((error: Error) => {
      // An error that quotes a header would quote the key.
      const cause = error.cause instanceof Error ? error.cause.message : error.name
      this.#refuse(response, 502, `The endpoint did not answer: ${cause}`)
    })
  })

  private constructor(account: Account) {
    this.#account = account
  }

  static async start(account: Account): Promise<Meter> {
    const meter = new Meter(account)
    await once(meter.#server.listen(0, '127.0.0.1'), 'listening')
    return meter
  }

  /** Points dsh here, with a key that is worth nothing elsewhere. */
  readonly #token = crypto.randomUUID()
  get env(): NodeJS.ProcessEnv {
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
    return { DEEPSEEK_API_KEY: this.#token, DEEPSEEK_BASE_URL: url, DEEPSEEK_SEARCH_BASE_URL: `${url}/no-search` }
  }

  close(): void {
    this.#server.close().closeAllConnections()
  }

  #haltBefore(request: string): Halt | undefined {
    const { prices, budget } = this.#account
    if (costOf(this.usage, prices) >= budget) return { reason: 'The budget is spent.', all: true }
    if (this.requests >= MAX_REQUESTS) return { reason: `It took more than ${MAX_REQUESTS} requests.`, all: false }
    if (namesHiddenFiles(request)) return { reason: 'The model came upon the hidden tests.', all: false }
    return undefined
  }

  async #relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url, key } = this.#account
    const keyHeaders = Object.entries(incoming.headers).filter(([, value]) => value?.includes(this.#token))
    if (!PATHS.includes(incoming.url ?? '') || keyHeaders.length === 0)
      return this.#refuse(response, 404, 'Not served.')
    const body = await text(incoming)
    this.halt ??= this.#haltBefore(body)
    if (this.halt) return this.#refuse(response, 400, this.halt.reason)
    const headers = [...Object.entries(incoming.headers).filter(([name]) => PASSED_ON.test(name)), ...keyHeaders].map(
      ([name, value]): [string, string] => [name, String(value).replace(this.#token, () => key)],
    )
    const left = new AbortController()
    response.on('close', () => left.abort())
    const answer = await fetch(url + incoming.url, {
      method: 'POST',
      headers,
      body,
      signal: left.signal,
      redirect: 'error',
    })
    if (answer.ok) return this.#stream(answer, response)
    if (ACCOUNT_REFUSED.includes(answer.status))
      this.halt ??= { reason: `The endpoint refused the key or the account, with status ${answer.status}.`, all: true }
    response.writeHead(answer.status, { 'content-type': 'application/json' })
    response.end((await answer.text()).replaceAll(key, '[key]'))
  }

  async #stream(answer: Response, response: ServerResponse): Promise<void> {
    this.requests++
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    let stream = ''
    try {
      for await (const chunk of answer.body!.pipeThrough(new TextDecoderStream())) {
        stream += chunk
        response.write(chunk)
      }
      if (!usageOf(stream))
        this.halt ??= { reason: 'The endpoint reports no token counts, so no budget can be kept.', all: true }
    } finally {
      this.usage = added(this.usage, usageOf(stream) ?? NO_USAGE)
    }
    response.end()
  }

  #refuse(response: ServerResponse, status: number, message: string): void {
    if (response.headersSent) response.destroy()
    else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }))
  }
}
