/** One session on a test host, driven as a person would drive it. */

import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { messageText, requestText } from './requests.ts'
import type { Turn } from '../../scripts/dsh/script.ts'

export const fromPerson = (text, ...more) =>
  createUserMessage({ content: [{ type: 'text', text }, ...more], source: { kind: 'user' } })

export const fromPlugin = (text, plugin = 'another-plugin') =>
  createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin', plugin } })

export class Chat {
  host
  id
  /** Replaced when the host restarts. */
  handle

  constructor(host, handle) {
    this.host = host
    this.handle = handle
    this.id = handle.agent.id
  }

  get agent() {
    return this.handle.agent
  }

  get session() {
    return this.agent.session
  }

  /** The conversation's requests so far, across restarts. */
  get requests() {
    return this.host.model.requests.filter((request) => request.sessionId === this.id && !request.purpose)
  }

  /** The text of the latest request. */
  get seen(): string {
    return requestText(this.requests.at(-1))
  }

  /** The text of every result of the model's own calls, in order, also those that were folded. */
  get replies(): string[] {
    return this.logged('tool/result')
      .filter((event) => event.surfaceOp === 'append')
      .map((event) => messageText(event.data.message))
  }

  /** How each turn ended. */
  get endings(): string[] {
    return this.logged('turn/end').map((event) => event.data.reason.kind)
  }

  logged(type) {
    return this.session.events.filter((event) => event.type === type)
  }

  /** Sets the model's next replies. */
  script(script: Iterable<Turn>) {
    this.host.model.play(this.id, script)
  }

  /** Sends a person's message, lets the model play `script`, and waits until the agent rests. */
  async say(text, script: Iterable<Turn> = []) {
    this.script(script)
    this.agent.followup(fromPerson(text))
    await this.agent.whenIdle()
  }

  /** Like `say`, but another plugin starts the turn, so that neither a gate nor a pause is lifted. */
  async notify(script: Iterable<Turn> = [], text = 'A job ended.') {
    this.script(script)
    this.agent.followup(fromPlugin(text))
    await this.agent.whenIdle()
  }

  /** Has the model make one call in a turn of its own, and returns the reply. */
  async ask(reply): Promise<string> {
    await this.say('Go on.', [reply])
    return this.replies.at(-1)
  }

  /** Runs `/task-tree <line>`, and returns its `kind` and `text`. */
  async command(line = '') {
    const signal = new AbortController().signal
    return (await this.host.ctx.commands.execute(this.agent, `/task-tree ${line}`, [], signal)).result
  }

  /** Presses Stop, as the web UI does. */
  stop() {
    this.agent.cancel({ kind: 'user' }, { keepInbox: true })
  }

  /** Runs the host's `/compact`. */
  compact() {
    return this.host.ctx.get('compaction').compactNow(this.agent, new AbortController().signal)
  }

  /** Opens a fork that inherits these events. */
  fork(seed = this.session.events, meta = {}) {
    return this.host.open({ seed, meta: { parentSession: this.id, seedLength: seed.length, ...meta } })
  }
}
