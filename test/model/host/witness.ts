/** A real host on which every request is checked against the rules as it is sent. */

import assert from 'node:assert/strict'
import { Host, type HostOptions } from '../../support/host.ts'
import { shellTool } from '../../support/shell.ts'
import { checkRequest, checkStatus } from '../rules/context.ts'
import { BROKEN, Referee } from '../rules/referee.ts'

const TOOLS = {
  edit: () => 'edited',
  bash: shellTool((_, { agent }) => {
    const asking = agent.session.events.findLast(({ type }) => ['tool/call', 'tool/code-dispatch-start'].includes(type))
    return JSON.stringify(asking.data).includes(BROKEN) ? 1 : 0
  }),
}

export class Witness {
  readonly host: Host
  /** The plan in each file that the person may import. */
  readonly imports = new Map<string, object>()
  requests = 0
  /** Sees each request of a conversation. */
  onRequest = (_request): void => {}
  readonly #referees = new WeakMap<object, Referee>()
  #broken: unknown

  constructor(options: HostOptions & { config: { trimTokens: number; [key: string]: unknown } }) {
    this.host = new Host({ ...options, tools: { ...TOOLS, ...options.tools } })
    this.host.model.onRequest = (request) => {
      if (request.purpose) return
      this.requests += 1
      this.onRequest(request)
      const chat = this.host.chats.find(({ id }) => id === request.sessionId)
      // The host would take an error here for the provider's.
      try {
        checkRequest(this.refereeOf(chat), request, options.config.trimTokens > 0)
      } catch (error) {
        this.#broken ??= error
      }
    }
  }

  /** What the rules make of a chat's log so far. */
  refereeOf(chat): Referee {
    const referee = this.#referees.get(chat) ?? new Referee(this.imports)
    this.#referees.set(chat, referee)
    return referee.catchUp(chat.session.events)
  }

  /** Opens a fork, which replays these events. */
  async fork(seed) {
    return this.host.open({ seed, meta: { parentSession: 'session-parent', seedLength: seed.length } })
  }

  async close(chat) {
    this.host.chats = this.host.chats.filter((other) => other !== chat)
    await chat.handle.dispose()
  }

  /** Throws the first rule that was broken since the last call, if there was one. */
  verify() {
    const broken = this.#broken
    this.#broken = undefined
    if (broken) throw broken
    // It is no fault that the gate ends a turn, or that host compaction finds too little to take.
    const faults = this.host.warnings.splice(0).filter((warning) => !/Paused:|summary is not smaller/.test(warning))
    assert.deepEqual(faults, [])
  }

  /** Also checks the tree that the plugin shows. */
  async verifyTree(chat) {
    this.verify()
    const { text } = await chat.command()
    checkStatus(this.refereeOf(chat).plan, text)
  }
}
